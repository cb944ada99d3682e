#include "ways.h"

struct shape {
    size_t corners;
    float x[HM_MAX_CORNERS], y[HM_MAX_CORNERS];
};

static struct shape shape;
static hm_polygon *polygon;

static void use_shape(struct shape chosen)
{
    shape = chosen;
    hm_polygon_destroy(polygon);
    assert_ok(hm_polygon_create(shape.corners, shape.x, shape.y, &polygon));
}

static hm_status ask_footprint(const struct call *c)
{
    uint8_t hit[ROWS];
    const hm_status status = hm_footprint(c->plan, c->mask, c->index, polygon, c->count, c->in[0],
                                          c->in[1], c->in[2], hit);
    for (size_t i = 0; i < c->count; i++)
        c->out[0][i] = hit[i];
    return status;
}

static const struct kind footprint = {ask_footprint, "xya", 1, 0};

/* The shape where a row puts it. The first corner repeats after the last. */
struct placed {
    double x[HM_MAX_CORNERS + 1], y[HM_MAX_CORNERS + 1];
    double radius, slack;
};

static struct placed place_shape(const struct claim *c)
{
    struct placed placed = {.radius = 0};
    for (size_t k = 0; k <= shape.corners; k++) {
        const double x = shape.x[k % shape.corners], y = shape.y[k % shape.corners];
        placed.x[k] = c->in[0] + x * cos(c->in[2]) - y * sin(c->in[2]);
        placed.y[k] = c->in[1] + x * sin(c->in[2]) + y * cos(c->in[2]);
        placed.radius = fmax(placed.radius, hypot(x, y));
    }
    placed.slack = epsilon_at(c->in[0], c->in[1], placed.radius * (2 + fabs(c->in[2])));
    return placed;
}

static bool overlaps_pixel(const struct placed *p, int i, int j, double grow)
{
    for (size_t k = 0; k < shape.corners; k++)
        if (segment_meets_pixel(p->x[k], p->y[k], p->x[k + 1], p->y[k + 1], i, j, grow))
            return true;
    return polygon_holds(shape.corners, p->x, p->y, i + 0.5, j + 0.5);
}

static const char *fault_of_exact(const struct claim *c)
{
    const struct placed p = place_shape(c);
    if (p.slack > 0.4)
        return NULL;
    for (int j = (int)floor(c->in[1] - p.radius) - 1; j <= c->in[1] + p.radius + 1; j++)
        for (int i = (int)floor(c->in[0] - p.radius) - 1; i <= c->in[0] + p.radius + 1; i++)
            if (hm_mask_pixel(c->mask, i, j) &&
                overlaps_pixel(&p, i, j, c->out[0] ? p.slack : -p.slack))
                return c->out[0] ? NULL : "it missed a hit";
    return c->out[0] ? "it hit nothing" : NULL;
}

static const char *fault_of_outline(const struct claim *c)
{
    const struct placed p = place_shape(c);
    bool possible = false, certain = false;
    for (size_t k = 0; k < shape.corners && p.slack <= 0.4; k++) {
        const double dx = p.x[k + 1] - p.x[k], dy = p.y[k + 1] - p.y[k], length = hypot(dx, dy);
        for (int n = 0; n * (double)c->options->step < length - 1e-6; n++) {
            const double share = n * (double)c->options->step / length;
            int solid = 0;
            for (int way = 0; way < 4; way++)
                solid += solid_at(c->mask, p.x[k] + share * dx + (way & 1 ? p.slack : -p.slack),
                                  p.y[k] + share * dy + (way & 2 ? p.slack : -p.slack));
            possible |= solid > 0;
            certain |= solid == 4;
        }
    }
    return p.slack > 0.4 || (c->out[0] ? possible : !certain) ? NULL : "the samples say otherwise";
}

static const struct shape shapes[] = {
    {4, {-10, 10, 10, -10}, {-6, -6, 6, 6}},
    {3, {0.1f, 0.5f, 0.2f}, {0, 0.3f, 0.6f}},                        /* within a pixel */
    {8, {-9, -9, 9, 9, -6, -6, 9, 9}, {-7, 7, 7, 5, 5, -5, -5, -7}}, /* a fork */
    {6,
     {-25, 20, 20.00001f, 21, 3, -24},
     {2, -9, -8.999999f, 9, 12, 5}},               /* convex, with a tiny edge */
    {5, {-22, 0, 21, 23, -1}, {4, 3, 4.5f, 5, 7}}, /* wider than a window */
};

static struct shape star(void)
{
    struct shape made = {.corners = HM_MAX_CORNERS};
    for (size_t k = 0; k < made.corners; k++) {
        made.x[k] = (k % 2 ? 3.0f : 7.0f) * cosf((float)k * 0.098f);
        made.y[k] = (k % 2 ? 3.0f : 7.0f) * sinf((float)k * 0.098f);
    }
    return made;
}

TEST(a_footprint_hits_where_brute_force_does)
{
    for (size_t k = 0; k <= COUNT(shapes); k++) {
        use_shape(k < COUNT(shapes) ? shapes[k] : star());
        check_worlds(&footprint, options_with(HM_METHOD_EXACT, 50, 1), k, fault_of_exact);
        check_worlds(&footprint, options_with(HM_METHOD_OUTLINE, 50, k == 2 ? 99 : 1.5f), k,
                     fault_of_outline);
    }
}

TEST(touching_is_no_hit_and_a_pixel_inside_is_one)
{
    use_shape((struct shape){4, {-1, 1, 1, -1}, {-1, -1, 1, 1}});
    assert_answers(footprint, "../..", HM_SOLID, ROW(1, 1, 0), ROW(0));
    assert_answers(footprint, "####/#..#/#..#/####", HM_FREE, ROW(2, 2, 0), ROW(0));
    assert_answers(footprint, "####/#..#/#..#/####", HM_FREE, ROW(2, 2, 0.001f), ROW(1));
    use_shape((struct shape){3, {0, 2, 0}, {0, 0, 2}});
    assert_answers(footprint, "../.#", HM_FREE, ROW(0, 0, 0), ROW(0));
    use_shape((struct shape){3, {0, 1e-4f, -1e-4f}, {1.0001e-4f, 0, 0}});
    assert_answers(footprint, "#", HM_FREE, ROW(0, -1e-4f, 0), ROW(1));
    use_shape(shapes[0]);
    assert_answers(footprint, "#", HM_FREE, ROW(7, 2, 0.1f), ROW(1));
}

static hm_status ask_distance(const struct call *c)
{
    return hm_footprint_distance(c->plan, c->mask, c->index, polygon, c->count, c->in[0], c->in[1],
                                 c->in[2], c->out[0]);
}

static const struct kind distance = {ask_distance, "xya", 1, NAN};

/* Points a twentieth of a pixel apart on the outline bound the distance from both sides. */
static const char *fault_of_distance(const struct claim *c)
{
    const struct placed p = place_shape(c);
    if (p.slack > 0.4)
        return NULL;
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, c->options->reach);
    double least = INFINITY;
    if (hm_footprint_one(plan, c->mask, NULL, polygon, (float)c->in[0], (float)c->in[1],
                         (float)c->in[2], NULL))
        least = 0;
    for (size_t k = 0; k < shape.corners && least > 0; k++) {
        const double dx = p.x[k + 1] - p.x[k], dy = p.y[k + 1] - p.y[k],
                     parts = ceil(20 * hypot(dx, dy));
        for (int n = 0; n < parts; n++)
            least =
                fmin(least, hm_distance_one(plan, c->mask, NULL, (float)(p.x[k] + n / parts * dx),
                                            (float)(p.y[k] + n / parts * dy), 0, NULL));
    }
    hm_plan_destroy(plan);
    if (c->out[0] > least + 3 * p.slack + least * 0x1p-20)
        return "a point of the outline is nearer";
    return c->out[0] < least - 0.025 - 3 * p.slack ? "no point of the outline is that near" : NULL;
}

TEST(a_footprint_is_as_far_from_the_walls_as_its_outline)
{
    for (size_t k = 0; k <= COUNT(shapes); k++) {
        use_shape(k < COUNT(shapes) ? shapes[k] : star());
        check_worlds(&distance, options_with(HM_METHOD_EXACT, k % 2 ? 6 : INFINITY, 1), k,
                     fault_of_distance);
    }
    use_shape(shapes[0]);
    assert_answers(distance, "#", HM_FREE, ROW(3, 10, 0), ROW(3));
    assert_answers(distance, "#", HM_FREE, ROW(3, 7, 0), ROW(0));
    assert_answers(distance, ".", HM_FREE, ROW(3, 7, 0), ROW(50));
}

/* A row has a displacement in place of its second position, so that most motions are short. */
static hm_status ask_motion(const struct call *c)
{
    uint8_t hit[ROWS];
    float to[2][ROWS];
    for (size_t i = 0; i < 2 * c->count; i++) {
        const float from = c->in[i % 2][i / 2], way = c->in[3 + i % 2][i / 2];
        to[i % 2][i / 2] = !(fabsf(way) < 99) ? way : fabsf(from) > 999 ? from : from + way;
    }
    const hm_status status = hm_motion(c->plan, c->mask, c->index, polygon, c->count,
                                       &(hm_poses){c->in[0], c->in[1], c->in[2]},
                                       &(hm_poses){to[0], to[1], c->in[5]}, hit);
    for (size_t i = 0; i < c->count; i++)
        c->out[0][i] = hit[i];
    return status;
}

static const struct kind motion = {ask_motion, "xyadda", 1, 0};

/* Holds the answer against the footprint at each substep, or at very many poses. */
static const char *fault_of_motion(const struct claim *c)
{
    enum { MOST = 8192 };
    static float poses[3][MOST], room[MOST];
    const struct placed p = place_shape(c);
    const bool exact = c->options->method == HM_METHOD_EXACT;
    const double turn = remainder(c->in[5] - c->in[2], 2 * acos(-1));
    const double steps =
        (hypot(c->in[3], c->in[4]) + fabs(turn) * p.radius) / (exact ? 0.025 : c->options->step);
    if (p.slack > 0.005 || fabs(c->in[5]) > 99 || fabs(steps - round(steps)) < 1e-3)
        return NULL;
    const size_t n = (size_t)ceil(steps);
    assert_true(n < MOST);
    for (size_t k = 0; k <= n; k++)
        for (size_t axis = 0; axis < 3; axis++)
            poses[axis][k] =
                (float)(c->in[axis] + (axis < 2 ? c->in[3 + axis] : turn) * (double)k / (double)n);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 1);
    assert_ok(hm_footprint_distance(plan, c->mask, NULL, polygon, n + 1, poses[0], poses[1],
                                    poses[2], room));
    hm_plan_destroy(plan);
    bool is_near = false;
    for (size_t k = 0; k <= n; k++) {
        is_near |= room[k] <= (exact ? 1.0 / 16 + 0.0125 : 0) + 3 * p.slack;
        const struct claim pose = {c->mask, c->options,
                                   .in = {poses[0][k], poses[1][k], poses[2][k]}};
        if (!c->out[0] && room[k] == 0 && fault_of_exact(&pose))
            return "it missed a hit";
    }
    return c->out[0] && !is_near ? "it hit nothing" : NULL;
}

TEST(a_motion_hits_where_its_poses_do)
{
    for (size_t k = 0; k < 3; k++) {
        use_shape(shapes[k]);
        check_worlds(&motion, options_with(HM_METHOD_EXACT, 50, 1), k, fault_of_motion);
        check_worlds(&motion, options_with(HM_METHOD_SUBSTEP, 50, k ? 1.5f : 7), k,
                     fault_of_motion);
    }
}

TEST(a_motion_turns_the_shorter_way_and_may_be_of_any_length)
{
    use_shape((struct shape){3, {0, 9, 0}, {-0.01f, 0, 0.01f}});
    assert_answers(motion, "#", HM_FREE, ROW(8, 0.5f, 2.5f, 0, 0, -2.5f), ROW(1));
    assert_answers(motion, "#", HM_FREE, ROW(-7, 0.5f, 2.5f, 0, 0, -2.5f), ROW(0));
    hm_mask *mask = drawn_mask("#", HM_FREE);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    const float far = HM_MAX_COORDINATE;
    assert_true(hm_motion_one(plan, mask, NULL, polygon, -far, -far, 0, far, far, far, NULL));
    assert_false(hm_motion_one(plan, mask, NULL, polygon, -far, 99, 0, far, 99, far, NULL));
    hm_plan_destroy(plan);
    plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_SUBSTEP, 50);
    hm_status status;
    assert_true(
        hm_motion_one(plan, mask, NULL, polygon, -far / 2, 0.5f, 0, far / 2, 0.5f, 0, NULL));
    assert_false(hm_motion_one(plan, mask, NULL, polygon, -far, 0.5f, 0, far, 0.5f, 0, &status));
    assert_int_equal(status, HM_INVALID_ROWS);
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
}

static hm_status polygon_status(struct shape tried)
{
    hm_polygon *made;
    const hm_status status = hm_polygon_create(tried.corners, tried.x, tried.y, &made);
    assert_true((status == HM_OK) == (made != NULL));
    hm_polygon_destroy(made);
    return status;
}

TEST(a_polygon_must_be_simple_and_within_the_limits)
{
    const struct shape bad[] = {
        {2, {0, 1}, {0, 1}},
        {3, {0, 1, 2}, {0, 1, 2}},
        {3, {0, 1, NAN}, {0, 0, 1}},
        {4, {0, 1, 0, 1}, {0, 0, 1, 1}},
        {4, {0, 1, 0, 0}, {0, 0, 1, 0}},
        {5, {0, 4, 4, 2, 0}, {0, 0, 4, 0, 4}},
    };
    for (size_t k = 0; k < COUNT(bad); k++)
        assert_int_equal(polygon_status(bad[k]), HM_BAD_ARGUMENT);
    assert_int_equal(polygon_status((struct shape){3, {0, 1e5f, 0}, {0, 0, 1}}), HM_OVER_LIMIT);
    assert_int_equal(polygon_status((struct shape){.corners = HM_MAX_CORNERS + 1}), HM_OVER_LIMIT);
    assert_ok(polygon_status((struct shape){4, {0, 1, 2, 0}, {0, 0, 0, 1}}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_footprint_hits_where_brute_force_does),
        cmocka_unit_test(touching_is_no_hit_and_a_pixel_inside_is_one),
        cmocka_unit_test(a_footprint_is_as_far_from_the_walls_as_its_outline),
        cmocka_unit_test(a_motion_hits_where_its_poses_do),
        cmocka_unit_test(a_motion_turns_the_shorter_way_and_may_be_of_any_length),
        cmocka_unit_test(a_polygon_must_be_simple_and_within_the_limits),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    hm_polygon_destroy(polygon);
    return failures;
}
