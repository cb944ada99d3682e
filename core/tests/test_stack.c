/* Runs the deepest calls on a painted stack, and holds them to the 64 KiB that the header gives. */
#define _POSIX_C_SOURCE 200112L /* NOLINT(bugprone-reserved-identifier) */
#include <pthread.h>

#include "unit.h"

enum { ROWS = 300, PAINT = 0xa5, STACK = 1 << 20 };

static _Alignas(4096) uint8_t stack[STACK];
static const uint8_t *top;

static float x[ROWS], y[ROWS], r[ROWS], out[4][ROWS];
static uint8_t hit[ROWS];

static unsigned ask_bodies_and_sensors(hm_backend backend, const hm_mask *mask,
                                       const hm_index *index)
{
    static int32_t pixels[2][ROWS];
    const hm_moves moves = {out[0], out[1], out[2], out[3]};
    hm_plan *exact = make_plan(backend, HM_METHOD_EXACT, HM_MAX_REACH);
    hm_plan *substep = make_plan(backend, HM_METHOD_SUBSTEP, 900);
    hm_polygon *polygon;
    unsigned statuses = hm_polygon_create(3, (float[]){0, 40, 0}, (float[]){0, 0, 30}, &polygon);
    statuses |= hm_move(exact, mask, index, ROWS, &(hm_circles){x, y, r}, r, r, &moves);
    statuses |= hm_push(exact, mask, index, ROWS, x, y, r, out[0], out[1]);
    statuses |= hm_box_move(exact, mask, index, ROWS, &(hm_boxes){x, y, r, r}, r, r, &moves);
    statuses |= hm_walk(exact, mask, NULL, ROWS, &(hm_boxes){x, y, r, r}, r, r, &moves);
    statuses |= hm_footprint(exact, mask, index, polygon, ROWS, x, y, r, hit);
    statuses |= hm_footprint_distance(exact, mask, index, polygon, ROWS, x, y, r, out[0]);
    statuses |= hm_motion(exact, mask, index, polygon, ROWS, &(hm_poses){x, y, r},
                          &(hm_poses){y, y, x}, hit);
    statuses |= hm_scan(exact, mask, index, 3, r, ROWS / 3, x, y, r, out[0]);
    statuses |= hm_signed(exact, mask, index, ROWS, x, y, out[0], out[1], out[2]);
    statuses |= hm_normal(exact, mask, index, ROWS, x, y, r, out[0], out[1]);
    statuses |= hm_ray_hit(exact, mask, index, ROWS, x, y, x, r,
                           &(hm_ray_hits){out[0], pixels[0], pixels[1], out[1], out[2]});
    statuses |= hm_cast(substep, mask, index, ROWS, x, y, r, x, r, out[0]);
    hm_polygon_destroy(polygon);
    hm_plan_destroy(exact);
    hm_plan_destroy(substep);
    return statuses;
}

static void *ask_everything(void *all_ok)
{
    top = __builtin_frame_address(0);
    uint64_t seed = 1;
    hm_mask *mask = scattered_mask(&seed, 900, 900, 12, HM_FREE);
    hm_mask_fill_disc(mask, 700, 200, 170, HM_SOLID);
    for (size_t i = 0; i < ROWS; i++) {
        x[i] = draw_float(&seed, 1, 900);
        y[i] = draw_float(&seed, 1, 900);
        r[i] = (float)(i % 200);
    }
    unsigned statuses = HM_OK;
    FOR_EACH_BACKEND (backend) {
        hm_index *built = make_index(mask, backend, true);
        hm_plan *exact = make_plan(backend, HM_METHOD_EXACT, 900);
        hm_plan *march = make_plan(backend, HM_METHOD_MARCH, 900);
        for (int indexed = 0; indexed < 2; indexed++) {
            const hm_index *index = indexed ? built : NULL;
            statuses |= hm_circle(exact, mask, index, ROWS, x, x, r, hit);
            statuses |= hm_distance(march, mask, index, ROWS, x, x, r, out[0]);
            statuses |= hm_nearest(exact, mask, index, ROWS, x, x, out[0], out[1], out[2]);
            statuses |= hm_cast(exact, mask, index, ROWS, x, x, r, x, r, out[0]);
            statuses |= ask_bodies_and_sensors(backend, mask, index);
        }
        hm_plan_destroy(exact);
        hm_plan_destroy(march);
        hm_index_destroy(built);
    }
    hm_mask_destroy(mask);
    *(bool *)all_ok = statuses == HM_OK;
    return NULL;
}

TEST(calls_keep_within_their_stack)
{
    memset(stack, PAINT, sizeof stack);
    pthread_attr_t attributes;
    pthread_t thread;
    bool all_ok = false;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, sizeof stack), 0);
    assert_int_equal(pthread_create(&thread, &attributes, ask_everything, &all_ok), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    assert_true(all_ok);
    const uint8_t *deepest = stack;
    while (*deepest == PAINT)
        deepest++;
    assert_in_range(top - deepest, 1024, 64 * 1024);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(calls_keep_within_their_stack)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
