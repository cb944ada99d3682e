/* The distance field, against the queries that it tabulates. */
#include <math.h>

#include "unit.h"

static float *make_field(const hm_mask *mask, hm_backend backend, bool is_signed)
{
    hm_field_options options = HM_FIELD_OPTIONS;
    options.backend = backend;
    options.is_signed = is_signed;
    const size_t row_bytes = (size_t)hm_mask_width(mask) * sizeof(float);
    float *field = malloc(row_bytes * (size_t)hm_mask_height(mask));
    assert_ok(hm_distance_field(mask, &options, field, (ptrdiff_t)row_bytes));
    return field;
}

/* Holds every pixel against hm_signed: to the bit up to 2,048 pixels, and within rounding beyond.
 */
static void check_fields(const hm_mask *mask)
{
    const size_t width = (size_t)hm_mask_width(mask), count = width * (size_t)hm_mask_height(mask);
    float *x = malloc(5 * count * sizeof *x), *y = x + count, *wanted = y + count;
    for (size_t i = 0, row = 0; i < count; row = ++i / width) {
        x[i] = (float)(i % width) + 0.5f;
        y[i] = (float)row + 0.5f;
    }
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, HM_MAX_REACH);
    assert_ok(hm_signed(plan, mask, NULL, count, x, y, wanted, wanted + count, wanted + 2 * count));
    for (int is_signed = 0; is_signed < 2; is_signed++) {
        float *first = make_field(mask, HM_BACKEND_SCALAR, is_signed);
        for (size_t i = 0; i < count; i++) {
            const float value = is_signed || wanted[i] > 0 ? wanted[i] : 0;
            if (fabsf(value) == HM_MAX_REACH)
                assert_true(first[i] == value * INFINITY);
            else if (fabsf(value) <= 2048)
                assert_memory_equal(&first[i], &value, sizeof value);
            else
                assert_true(fabsf(first[i] - value) <= fabsf(value) * 0x1p-22f);
        }
        FOR_EACH_BACKEND (backend) {
            float *field = make_field(mask, backend, is_signed);
            assert_int_equal(memcmp(field, first, count * sizeof *field), 0);
            free(field);
        }
        free(first);
    }
    hm_plan_destroy(plan);
    free(x);
}

TEST(it_has_the_bits_of_the_queries)
{
    uint64_t seed = 14;
    for (int round = 0; round < 80; round++) {
        const int32_t most = round % 4 ? 40 : 200;
        const int32_t width = draw_between(&seed, 1, most), height = draw_between(&seed, 1, most);
        hm_mask *mask = scattered_mask(&seed, width, height, (int)draw(&seed, 30),
                                       draw(&seed, 2) ? HM_SOLID : HM_FREE);
        for (int32_t i = 0; round % 3 == 0 && i < width * height / 8; i++)
            hm_mask_fill_pixel(mask, draw_between(&seed, 0, width), i * 8 / width,
                               i % 2 ? HM_SOLID : HM_FREE);
        check_fields(mask);
        hm_mask_destroy(mask);
    }
}

/* Each row then sees hundreds of corners, and most of them are nowhere the nearest. */
TEST(it_keeps_the_nearest_corners_of_a_ragged_wall)
{
    uint64_t seed = 5;
    for (int32_t roughness = 2; roughness <= 128; roughness *= 4) {
        hm_mask *mask = scattered_mask(&seed, 400, 160, 0, HM_FREE);
        for (int32_t x = 0; x < 400; x++)
            for (int32_t y = draw_between(&seed, 0, roughness); y >= 0; y--)
                hm_mask_fill_pixel(mask, x, y, HM_SOLID);
        check_fields(mask);
        hm_mask_destroy(mask);
    }
}

TEST(it_has_no_cap)
{
    uint64_t seed = 3;
    for (int tall = 0; tall < 2; tall++) {
        hm_mask *mask =
            scattered_mask(&seed, tall ? 3 : HM_MAX_SIDE, tall ? HM_MAX_SIDE : 3, 3, HM_FREE);
        check_fields(mask);
        hm_mask_destroy(mask);
    }
}

TEST(it_is_infinite_with_nothing_to_find)
{
    hm_mask *empty = drawn_mask("../..", HM_FREE), *full = drawn_mask("##/##", HM_SOLID);
    float *gaps = make_field(empty, HM_BACKEND_AUTO, true);
    float *depths = make_field(full, HM_BACKEND_AUTO, true);
    for (int i = 0; i < 4; i++)
        assert_true(gaps[i] == INFINITY && depths[i] == -INFINITY);
    free(gaps);
    free(depths);
    hm_mask_destroy(empty);
    hm_mask_destroy(full);
}

TEST(it_follows_the_stride_and_refuses_a_bad_one)
{
    hm_mask *mask = drawn_mask("#./..", HM_FREE);
    float field[6] = {9, 9, 9, 9, 9, 9};
    hm_field_options options = HM_FIELD_OPTIONS;
    options.is_signed = 2;
    assert_int_equal(hm_distance_field(mask, &options, field, 12), HM_BAD_ARGUMENT);
    assert_int_equal(hm_distance_field(mask, NULL, field, 4), HM_BAD_ARGUMENT);
    assert_int_equal(hm_distance_field(mask, NULL, field, 10), HM_BAD_ARGUMENT);
    assert_int_equal(hm_distance_field(mask, NULL, NULL, 12), HM_BAD_ARGUMENT);
    assert_int_equal(hm_distance_field(NULL, NULL, field, 12), HM_BAD_ARGUMENT);
    assert_ok(hm_distance_field(mask, NULL, field + 3, -12));
    const float bottom_up[6] = {0.5f, sqrtf(0.5f), 9, 0, 0.5f, 9};
    assert_memory_equal(field, bottom_up, sizeof field);
    hm_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_the_bits_of_the_queries),
        cmocka_unit_test(it_keeps_the_nearest_corners_of_a_ragged_wall),
        cmocka_unit_test(it_has_no_cap),
        cmocka_unit_test(it_is_infinite_with_nothing_to_find),
        cmocka_unit_test(it_follows_the_stride_and_refuses_a_bad_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
