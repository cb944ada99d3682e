/* Signed distance, normals, scans, and what a ray hit. */
#include "ways.h"

static hm_status ask_signed(const struct call *c)
{
    return hm_signed(c->plan, c->mask, c->index, c->count, c->in[0], c->in[1], c->out[0], c->out[1],
                     c->out[2]);
}

static const struct kind signed_distance = {ask_signed, "xy", 3, NAN};

static const char *fault_of_signed(const struct claim *c)
{
    const double x = c->in[0], y = c->in[1], reach = c->options->reach, distance = c->out[0];
    const hm_fill sought = solid_at(c->mask, x, y) ? HM_FREE : HM_SOLID;
    const double slack = epsilon_at(x, y, reach),
                 away = distance_to_fill(c->mask, x, y, reach, sought);
    if (fabs(distance - (sought == HM_SOLID ? away : -away)) > slack)
        return "the distance is wrong";
    if (distance == 0 || fabs(distance) == reach)
        return c->out[1] == 0 && c->out[2] == 0 ? NULL : "it has a gradient";
    if (fabs(hypot(c->out[1], c->out[2]) - 1) > 1e-6)
        return "the gradient is no unit vector";
    return distance_to_fill(c->mask, x - distance * c->out[1], y - distance * c->out[2], 1,
                            sought) > slack
               ? "the gradient leads from no surface"
               : NULL;
}

TEST(signed_distance_is_the_way_to_the_other_side)
{
    check_worlds(&signed_distance, options_with(HM_METHOD_EXACT, 3.5f, 1), 1, fault_of_signed);
    check_worlds(&signed_distance, options_with(HM_METHOD_EXACT, 20, 1), 2, fault_of_signed);
    assert_answers(signed_distance, ".../.#./...", HM_FREE, ROW(1.5f, 1.5f), ROW(-0.5f, 0, -1));
    assert_answers(signed_distance, "#.#", HM_FREE, ROW(1.5f, 0.5f), ROW(0.5f, 1, 0));
    assert_answers(signed_distance, "#", HM_SOLID, ROW(0.5f, 0.5f), ROW(-50, 0, 0));
}

TEST(signed_distance_reaches_deep_into_rock)
{
    static struct table table;
    uint64_t seed = 3;
    for (hm_fill outside = HM_FREE; outside <= HM_SOLID; outside++) {
        const hm_plan_options options = options_with(HM_METHOD_EXACT, outside ? 50 : 150, 1);
        hm_mask *mask = scattered_mask(&seed, 330, 290, 0, outside);
        assert_ok(hm_mask_fill_box(mask, (hm_box){0, 0, 330, 290}, HM_SOLID));
        for (int cave = 0; cave < (outside ? 7 : 1); cave++) {
            const float x = draw_float(&seed, 0, outside ? 330 : 20);
            assert_ok(hm_mask_fill_disc(mask, x, draw_float(&seed, 0, 290),
                                        1 + (float)(cave * cave), HM_FREE));
        }
        draw_rows(&signed_distance, mask, &seed, &table);
        ask_every_way(&signed_distance, mask, options, &table);
        judge_rows(mask, &options, &table, fault_of_signed);
        hm_mask_destroy(mask);
    }
}

static hm_status ask_normal(const struct call *c)
{
    return hm_normal(c->plan, c->mask, c->index, c->count, c->in[0], c->in[1], c->in[2], c->out[0],
                     c->out[1]);
}

static const struct kind normal = {ask_normal, "xyr", 2, NAN};

static const char *fault_of_normal(const struct claim *c)
{
    const double x = c->in[0], y = c->in[1], r = c->in[2], slack = epsilon_at(x, y, r + 1);
    double sum_x = 0, sum_y = 0, count = 0;
    for (int j = (int)floor(y - r) - 1; j <= y + r; j++) {
        for (int i = (int)floor(x - r) - 1; i <= x + r; i++) {
            const double dx = x - i - 0.5, dy = y - j - 0.5, beyond = hypot(dx, dy) - r;
            if (!hm_mask_pixel(c->mask, i, j) || beyond > slack)
                continue;
            if (beyond > -slack)
                return NULL; /* a centre on the rim may count or not */
            sum_x += dx;
            sum_y += dy;
            count++;
        }
    }
    const double length = hypot(sum_x, sum_y), given = hypot(c->out[0], c->out[1]);
    if (given != 0 && (count == 0 || fabs(given - 1) > 1e-6))
        return "it is no unit vector";
    return hypot(c->out[0] * length - sum_x, c->out[1] * length - sum_y) > 2 * count * slack
               ? "it points the wrong way"
               : NULL;
}

TEST(a_normal_points_away_from_the_solid_pixels_around)
{
    check_worlds(&normal, (hm_plan_options)HM_PLAN_OPTIONS, 4, fault_of_normal);
    assert_answers(normal, "#..", HM_FREE, ROW(2.5f, 0.5f, 2), ROW(1, 0));
    assert_answers(normal, "#.#", HM_FREE, ROW(1.5f, 0.5f, 2), ROW(0, 0));
    assert_answers(normal, "#", HM_FREE, ROW(0.5f, -1000, HM_MAX_NORMAL_RADIUS), ROW(0, -1));
    assert_answers(normal, ".../.../...", HM_SOLID, ROW(1.5f, 1.5f, HM_MAX_NORMAL_RADIUS),
                   ROW(0, 0));
}

/* An invalid row's pixel becomes NaN here, like its other answers. */
static hm_status ask_ray_hit(const struct call *c)
{
    int32_t x[ROWS], y[ROWS];
    float plain[ROWS];
    const hm_status status =
        hm_ray_hit(c->plan, c->mask, c->index, c->count, c->in[0], c->in[1], c->in[2], c->in[3],
                   &(hm_ray_hits){c->out[0], x, y, c->out[3], c->out[4]});
    assert_int_equal(
        hm_ray(c->plan, c->mask, c->index, c->count, c->in[0], c->in[1], c->in[2], c->in[3], plain),
        status);
    assert_memory_equal(plain, c->out[0], c->count * sizeof *plain);
    for (size_t i = 0; i < c->count; i++) {
        c->out[1][i] = x[i] == HM_NO_PIXEL ? NAN : (float)x[i];
        c->out[2][i] = y[i] == HM_NO_PIXEL ? NAN : (float)y[i];
    }
    return status;
}

static const struct kind ray_hit = {ask_ray_hit, "xyuu", 5, NAN};

static const char *fault_of_ray_hit(const struct claim *c)
{
    const double distance = c->out[0], share = distance / hypot(c->in[2], c->in[3]);
    const double x = c->in[0] + share * c->in[2], y = c->in[1] + share * c->in[3];
    const double i = c->out[1], j = c->out[2], nx = c->out[3], ny = c->out[4],
                 slack = epsilon_at(c->in[0], c->in[1], distance + 1);
    if (distance == c->options->reach)
        return isnan(i) && isnan(j) && nx == 0 && ny == 0 ? NULL
                                                          : "it names a wall beyond the reach";
    if (!solid_at(c->mask, i, j) || distance_to_pixel(x, y, (int)i, (int)j) > slack)
        return "that pixel did not stop it";
    if (solid_at(c->mask, c->in[0], c->in[1]))
        return i == floor(x) && j == floor(y) && nx == 0 && ny == 0
                   ? NULL
                   : "it crossed a face from inside";
    if (fabs(nx) + fabs(ny) != 1 || nx * ny != 0 || nx * c->in[2] + ny * c->in[3] >= 0)
        return "the face does not look at it";
    return fabs((x - i - 0.5) * nx + (y - j - 0.5) * ny - 0.5) > slack
               ? "it did not cross that face"
               : NULL;
}

TEST(a_ray_names_the_pixel_and_the_face_that_stopped_it)
{
    for (uint64_t seed = 5; seed < 8; seed++)
        check_worlds(&ray_hit, options_with(HM_METHOD_EXACT, seed % 2 ? 50 : INFINITY, 1), seed,
                     fault_of_ray_hit);
    assert_answers(ray_hit, "#..", HM_FREE, ROW(2.5f, 0.5f, -1, 0), ROW(1.5f, 0, 0, 1, 0));
    assert_answers(ray_hit, "#..", HM_FREE, ROW(1, 0.5f, -1, 0), ROW(0, 0, 0, 1, 0));
    assert_answers(ray_hit, "../.#", HM_FREE, ROW(0, 0, 1, 1), ROW(sqrtf(2), 1, 1, 0, -1));
    assert_answers(ray_hit, ".#/#.", HM_FREE, ROW(0, 0, 1, 1), ROW(sqrtf(2), 0, 1, 0, -1));
}

static void check_rays_in_noise(uint64_t *seed, struct table *table)
{
    const hm_plan_options options = options_with(HM_METHOD_EXACT, 200, 1);
    hm_mask *mask = scattered_mask(seed, 64, 64, 0, HM_FREE);
    add_specks(mask, seed, 400, HM_SOLID);
    ask_every_way(&ray_hit, mask, options, table);
    judge_rows(mask, &options, table, fault_of_ray_hit);
    hm_mask_destroy(mask);
}

/* Only the last bits of its crossings say on which side of the corner such a ray passes. */
TEST(rays_aimed_at_corners_pass_them_alike_in_every_way)
{
    static struct table table;
    uint64_t seed = 12;
    for (size_t i = 0; i < ROWS; i++) {
        for (size_t axis = 0; axis < 2; axis++) {
            const float origin = draw_float(&seed, 0, 64);
            table.in[axis][i] = origin;
            table.in[2 + axis][i] = floorf(origin) + (float)draw_between(&seed, -6, 8) - origin;
        }
    }
    check_rays_in_noise(&seed, &table);
}

/* Their distance to the mask's edge underflows. */
TEST(rays_from_a_hair_outside_come_onto_the_mask)
{
    static struct table table;
    uint64_t seed = 13;
    for (size_t i = 0; i < ROWS; i++) {
        const size_t across = i % 2, along = 1 - across;
        table.in[across][i] = -0x1p-149f * (float)draw_between(&seed, 1, 1000);
        table.in[along][i] = draw_float(&seed, 0, 64);
        table.in[2 + across][i] = draw_float(&seed, 1, 9);
        table.in[2 + along][i] = draw_float(&seed, -9, 9);
    }
    check_rays_in_noise(&seed, &table);
}

enum { MOST_BEAMS = 37 };
static size_t beams;

static float beam_angle(size_t k)
{
    return 0.37f * (float)k * (k % 2 ? 1.0f : -1.0f);
}

static size_t kept_beam(size_t answer)
{
    return answer * (beams - 1) / (MOST_ANSWERS - 1);
}

static hm_status ask_scan(const struct call *c)
{
    static float distance[ROWS * MOST_BEAMS + 1];
    float angles[MOST_BEAMS];
    for (size_t k = 0; k < beams; k++)
        angles[k] = beam_angle(k);
    distance[c->count * beams] = -1;
    const hm_status status = hm_scan(c->plan, c->mask, c->index, beams, angles, c->count, c->in[0],
                                     c->in[1], c->in[2], distance);
    assert_true(distance[c->count * beams] == -1);
    for (size_t i = 0; i < c->count; i++)
        for (size_t k = 0; k < MOST_ANSWERS; k++)
            c->out[k][i] = distance[i * beams + kept_beam(k)];
    return status;
}

static const struct kind scan = {ask_scan, "xya", MOST_ANSWERS, NAN};

static const char *fault_of_scan(const struct claim *c)
{
    for (size_t k = 0; k < MOST_ANSWERS; k++) {
        const double angle = c->in[2] + beam_angle(kept_beam(k)), distance = c->out[k];
        const double slack = epsilon_at(c->in[0], c->in[1], distance * (2 + fabs(angle)) + 1);
        const double x = c->in[0] + distance * cos(angle), y = c->in[1] + distance * sin(angle);
        if (slack > 0.4)
            continue;
        if (distance < c->options->reach && gap_at(c->mask, x, y, 1) > slack)
            return "it stopped short";
        if (c->options->method == HM_METHOD_EXACT) {
            if (distance > 0 && segment_meets_solid(c->mask, c->in[0], c->in[1], x, y, -slack))
                return "it went through a wall";
            continue;
        }
        for (int d = 0; d < distance; d++)
            if (distance_to_fill(c->mask, c->in[0] + d * cos(angle), c->in[1] + d * sin(angle), 0.5,
                                 HM_FREE) > slack)
                return "it passed a solid sample";
    }
    return NULL;
}

TEST(a_scan_is_a_ray_for_each_beam)
{
    const size_t counts[] = {1, 16, MOST_BEAMS};
    for (size_t k = 0; k < COUNT(counts); k++) {
        beams = counts[k];
        check_worlds(&scan, options_with(HM_METHOD_EXACT, 25, 1), 8 + k, fault_of_scan);
    }
    beams = 5;
    check_worlds(&scan, options_with(HM_METHOD_MARCH, 25, 1), 11, fault_of_scan);
}

TEST(limits_are_kept)
{
    static float angles[HM_MAX_BEAMS + 1], out[HM_MAX_BEAMS];
    hm_mask *mask = drawn_mask("..#", HM_FREE);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    const float half = 0.5f, zero = 0;
    assert_ok(hm_scan(plan, mask, NULL, HM_MAX_BEAMS, angles, 1, &half, &half, &zero, out));
    assert_true(out[0] == 1.5f && out[HM_MAX_BEAMS - 1] == 1.5f);
    assert_int_equal(
        hm_scan(plan, mask, NULL, HM_MAX_BEAMS + 1, angles, 1, &half, &half, &zero, out),
        HM_OVER_LIMIT);
    assert_int_equal(hm_scan(plan, mask, NULL, 0, angles, 1, &half, &half, &zero, out),
                     HM_BAD_ARGUMENT);
    assert_int_equal(hm_scan(plan, mask, NULL, 1, &(float){NAN}, 1, &half, &half, &zero, out),
                     HM_BAD_ARGUMENT);
    assert_int_equal(hm_ray_hit(plan, mask, NULL, 1, &half, &half, &half, &half, NULL),
                     HM_BAD_ARGUMENT);
    assert_int_equal(hm_normal(plan, mask, NULL, 1, &half, &half,
                               &(float){HM_MAX_NORMAL_RADIUS + 1}, out, out + 1),
                     HM_INVALID_ROWS);
    assert_true(isnan(out[0]) && isnan(out[1]));
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signed_distance_is_the_way_to_the_other_side),
        cmocka_unit_test(signed_distance_reaches_deep_into_rock),
        cmocka_unit_test(a_normal_points_away_from_the_solid_pixels_around),
        cmocka_unit_test(a_ray_names_the_pixel_and_the_face_that_stopped_it),
        cmocka_unit_test(rays_aimed_at_corners_pass_them_alike_in_every_way),
        cmocka_unit_test(rays_from_a_hair_outside_come_onto_the_mask),
        cmocka_unit_test(a_scan_is_a_ray_for_each_beam),
        cmocka_unit_test(limits_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
