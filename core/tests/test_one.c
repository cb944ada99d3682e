/* Single queries and short batches, which have kernels of their own, against long batches. */
#include <math.h>

#include "unit.h"

enum { ROWS = 600 };

struct rows {
    float x[ROWS], y[ROWS], r[ROWS], dx[ROWS], dy[ROWS], x2[ROWS], y2[ROWS];
};

#define assert_same(got, ...)                                  \
    do {                                                       \
        const __typeof__(got) one = got, many = {__VA_ARGS__}; \
        assert_memory_equal(&one, &many, sizeof one);          \
    } while (0)

/* Many lie on grid lines or just beside them, and some are off the mask or invalid. */
static float draw_position(uint64_t *seed, int32_t side)
{
    const float whole = (float)draw_between(seed, 0, side + 1);
    const float choices[] = {whole, whole, nextafterf(whole, -1), nextafterf(whole, 1e9f),
                             draw(seed, 20) ? draw_float(seed, -50, side + 50) : NAN};
    const uint32_t choice = draw(seed, 10);
    return choice < COUNT(choices) ? choices[choice] : draw_float(seed, 0, side);
}

/* Many run along an axis or through corners. */
static float draw_part(uint64_t *seed)
{
    return draw(seed, 2)   ? (float)draw_between(seed, -2, 3)
           : draw(seed, 9) ? draw_float(seed, -9, 9)
                           : ldexpf(draw_float(seed, -1, 1), -draw_between(seed, 0, 140));
}

static void draw_rows(uint64_t *seed, const hm_mask *mask, struct rows *rows)
{
    for (size_t i = 0; i < ROWS; i++) {
        rows->x[i] = draw_position(seed, hm_mask_width(mask));
        rows->y[i] = draw_position(seed, hm_mask_height(mask));
        rows->x2[i] = draw_position(seed, hm_mask_width(mask));
        rows->y2[i] = draw_position(seed, hm_mask_height(mask));
        rows->r[i] = draw(seed, 9) ? draw_float(seed, 0, draw(seed, 4) ? 16 : 150) : 0;
        rows->dx[i] = draw_part(seed);
        rows->dy[i] = draw_part(seed);
    }
}

/* The batches go without the index, so they also check what it does for long gaps. */
static void check_gaps_and_rays(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                const struct rows *rows)
{
    static uint8_t point[ROWS], circle[2][ROWS], sight[ROWS];
    static float distance[2][ROWS], nearest[2][3][ROWS], ray[2][ROWS];
    const float *x = rows->x, *y = rows->y, *r = rows->r, *dx = rows->dx, *dy = rows->dy;
    hm_point(plan, mask, ROWS, x, y, point);
    hm_sight(plan, mask, NULL, ROWS, x, y, rows->x2, rows->y2, sight);
    for (int k = 0; k < 2; k++) {
        const hm_index *own = k ? index : NULL;
        hm_circle(plan, mask, own, ROWS, x, y, r, circle[k]);
        hm_distance(plan, mask, own, ROWS, x, y, r, distance[k]);
        hm_nearest(plan, mask, own, ROWS, x, y, nearest[k][0], nearest[k][1], nearest[k][2]);
    }
    hm_ray(plan, mask, NULL, ROWS, x, y, dx, dy, ray[0]);
    for (size_t i = 0; i < ROWS; i += 5)
        hm_ray(plan, mask, index, 5, x + i, y + i, dx + i, dy + i, ray[1] + i);
    assert_memory_equal(circle[0], circle[1], sizeof circle[0]);
    assert_memory_equal(distance[0], distance[1], sizeof distance[0]);
    assert_memory_equal(nearest[0], nearest[1], sizeof nearest[0]);
    assert_memory_equal(ray[0], ray[1], sizeof ray[0]);
    for (size_t i = 0; i < ROWS; i++) {
        assert_same(hm_point_one(plan, mask, x[i], y[i], NULL), point[i]);
        assert_same(hm_circle_one(plan, mask, index, x[i], y[i], r[i], NULL), circle[0][i]);
        assert_same(hm_distance_one(plan, mask, index, x[i], y[i], r[i], NULL), distance[0][i]);
        assert_same(hm_nearest_one(plan, mask, index, x[i], y[i], NULL), nearest[0][0][i],
                    nearest[0][1][i], nearest[0][2][i]);
        assert_same(hm_ray_one(plan, mask, index, x[i], y[i], dx[i], dy[i], NULL), ray[0][i]);
        assert_same(hm_sight_one(plan, mask, index, x[i], y[i], rows->x2[i], rows->y2[i], NULL),
                    sight[i]);
        hm_circle(plan, mask, index, 1, x + i, y + i, r + i, circle[1] + i);
        hm_distance(plan, mask, index, 1, x + i, y + i, r + i, distance[1] + i);
    }
    assert_memory_equal(circle[0], circle[1], sizeof circle[0]);
    assert_memory_equal(distance[0], distance[1], sizeof distance[0]);
}

TEST(gaps_and_rays_have_the_bits_of_a_batch)
{
    static struct rows rows;
    uint64_t seed = 14;
    for (int round = 0; round < 12; round++) {
        const int32_t width = draw_between(&seed, 1, round % 4 ? 700 : 20);
        hm_mask *mask = scattered_mask(&seed, width, draw_between(&seed, 1, 700),
                                       round % 3 ? round - 1 : 90, (hm_fill)(round & 1));
        /* Walls whose pixels touch only at corners, and a corridor. */
        for (int32_t i = 0; round % 3 == 0 && i < 600; i++) {
            hm_mask_fill_pixel(mask, i, i / 2 % 2 ? i : 300 - i, HM_SOLID);
            hm_mask_fill_pixel(mask, i, i + 40, HM_SOLID);
            hm_mask_fill_pixel(mask, i / 2, 20 + i % 2 * 4, HM_SOLID);
        }
        hm_index *index = make_index(mask, HM_BACKEND_AUTO, true);
        draw_rows(&seed, mask, &rows);
        FOR_EACH_BACKEND (backend) {
            hm_plan *plan = make_plan(backend, HM_METHOD_EXACT, round % 5 ? HM_MAX_REACH : 50);
            check_gaps_and_rays(plan, mask, NULL, &rows);
            check_gaps_and_rays(plan, mask, index, &rows);
            hm_plan_destroy(plan);
        }
        hm_index_destroy(index);
        hm_mask_destroy(mask);
    }
}

TEST(bodies_and_sensors_have_the_bits_of_a_batch)
{
    static struct rows rows;
    static float a[ROWS], b[ROWS], c[ROWS], d[ROWS];
    static int32_t column[ROWS], row[ROWS];
    static uint32_t pixels[ROWS];
    static uint8_t hit[ROWS];
    uint64_t seed = 2;
    hm_mask *mask = scattered_mask(&seed, 300, 200, 40, HM_FREE);
    hm_mask *sprite = scattered_mask(&seed, 40, 20, 4, HM_FREE);
    hm_index *index = make_index(mask, HM_BACKEND_AUTO, false);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    hm_polygon *polygon;
    assert_ok(hm_polygon_create(3, (float[]){-9, 9, 0}, (float[]){-4, -4, 12}, &polygon));
    draw_rows(&seed, mask, &rows);
    const float *x = rows.x, *y = rows.y, *r = rows.r, *dx = rows.dx, *dy = rows.dy;

    hm_ray_hit(plan, mask, index, ROWS, x, y, dx, dy, &(hm_ray_hits){a, column, row, b, c});
    for (size_t i = 0; i < ROWS; i++)
        assert_same(hm_ray_hit_one(plan, mask, index, x[i], y[i], dx[i], dy[i], NULL), a[i],
                    column[i], row[i], b[i], c[i]);
    hm_move(plan, mask, index, ROWS, &(hm_circles){x, y, r}, dx, dy, &(hm_moves){a, b, c, d});
    for (size_t i = 0; i < ROWS; i++)
        assert_same(hm_move_one(plan, mask, index, x[i], y[i], r[i], dx[i], dy[i], NULL), a[i],
                    b[i], c[i], d[i]);
    hm_box_move(plan, mask, index, ROWS, &(hm_boxes){x, y, r, rows.y2}, dx, dy,
                &(hm_moves){a, b, c, d});
    for (size_t i = 0; i < ROWS; i++)
        assert_same(
            hm_box_move_one(plan, mask, index, x[i], y[i], r[i], rows.y2[i], dx[i], dy[i], NULL),
            a[i], b[i], c[i], d[i]);
    hm_signed(plan, mask, index, ROWS, x, y, a, b, c);
    hm_cast(plan, mask, index, ROWS, x, y, r, dx, dy, d);
    for (size_t i = 0; i < ROWS; i++) {
        assert_same(hm_signed_one(plan, mask, index, x[i], y[i], NULL), a[i], b[i], c[i]);
        assert_same(hm_cast_one(plan, mask, index, x[i], y[i], r[i], dx[i], dy[i], NULL), d[i]);
    }
    hm_push(plan, mask, index, ROWS, x, y, r, a, b);
    hm_normal(plan, mask, index, ROWS, x, y, r, c, d);
    hm_footprint(plan, mask, index, polygon, ROWS, x, y, dx, hit);
    hm_overlap(plan, mask, sprite, ROWS, x, y, pixels);
    for (size_t i = 0; i < ROWS; i++) {
        assert_same(hm_push_one(plan, mask, index, x[i], y[i], r[i], NULL), a[i], b[i]);
        assert_same(hm_normal_one(plan, mask, index, x[i], y[i], r[i], NULL), c[i], d[i]);
        assert_same(hm_footprint_one(plan, mask, index, polygon, x[i], y[i], dx[i], NULL), hit[i]);
        assert_same(hm_overlap_one(plan, mask, sprite, x[i], y[i], NULL), pixels[i]);
    }
    hm_footprint_distance(plan, mask, index, polygon, ROWS, x, y, dx, a);
    hm_motion(plan, mask, index, polygon, ROWS, &(hm_poses){x, y, dx}, &(hm_poses){x, r, dy}, hit);
    for (size_t i = 0; i < ROWS; i++) {
        assert_same(hm_footprint_distance_one(plan, mask, index, polygon, x[i], y[i], dx[i], NULL),
                    a[i]);
        assert_same(
            hm_motion_one(plan, mask, index, polygon, x[i], y[i], dx[i], x[i], r[i], dy[i], NULL),
            hit[i]);
    }
    hm_polygon_destroy(polygon);
    hm_plan_destroy(plan);
    hm_index_destroy(index);
    hm_mask_destroy(sprite);
    hm_mask_destroy(mask);
}

#define assert_reports(condition, wanted) \
    do {                                  \
        status = HM_BLOCKED;              \
        assert_true(condition);           \
        assert_int_equal(status, wanted); \
    } while (0)

TEST(the_status_names_the_fault)
{
    uint64_t seed = 1;
    hm_mask *mask = scattered_mask(&seed, 99, 99, 0, HM_FREE), *other = drawn_mask("#", HM_FREE);
    hm_index *index = make_index(mask, HM_BACKEND_AUTO, false);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    hm_plan *ring = make_plan(HM_BACKEND_AUTO, HM_METHOD_RING, 50);
    hm_status status;
    assert_reports(!hm_point_one(plan, mask, 5, 5, &status), HM_OK);
    assert_reports(!hm_circle_one(plan, mask, index, 5, 5, 9, &status), HM_OK);
    assert_reports(hm_distance_one(plan, mask, index, 5, 5, 0, &status) == 50, HM_OK);
    assert_reports(!hm_circle_one(plan, mask, index, 5, 5, -1, &status), HM_INVALID_ROWS);
    assert_reports(isnan(hm_ray_one(plan, mask, index, 5, 5, 0, 0, &status)), HM_INVALID_ROWS);
    assert_reports(isnan(hm_distance_one(ring, mask, index, 5, 5, 0, &status)), HM_UNSUPPORTED);
    assert_reports(!hm_circle_one(plan, other, index, 0, 0, 1, &status), HM_BAD_ARGUMENT);
    assert_reports(!hm_point_one(NULL, other, 0, 0, &status), HM_BAD_ARGUMENT);
    assert_reports(isnan(hm_move_one(plan, NULL, index, 5, 5, 1, 1, 1, &status).x),
                   HM_BAD_ARGUMENT);

    /* With a stale index the answers still see the edit. */
    assert_ok(hm_mask_fill_pixel(mask, 8, 5, HM_SOLID));
    assert_reports(hm_circle_one(plan, mask, index, 5, 5, 9, &status), HM_STALE);
    assert_reports(hm_distance_one(plan, mask, index, 5, 5, 0, &status) == 3, HM_STALE);
    assert_reports(hm_ray_one(plan, mask, index, 5, 5.5f, 1, 0, &status) == 3, HM_STALE);
    assert_reports(isnan(hm_distance_one(plan, mask, index, NAN, 5, 0, &status)), HM_INVALID_ROWS);
    /* A ring misses what lies inside it. */
    assert_reports(!hm_circle_one(ring, mask, NULL, 5, 5, 9, &status), HM_OK);

    hm_plan_destroy(ring);
    hm_plan_destroy(plan);
    hm_index_destroy(index);
    hm_mask_destroy(other);
    hm_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_and_rays_have_the_bits_of_a_batch),
        cmocka_unit_test(bodies_and_sensors_have_the_bits_of_a_batch),
        cmocka_unit_test(the_status_names_the_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
