/* Building masks and editing them, against a byte a pixel. */
#include <math.h>

#include "unit.h"

enum { MAX_SIDE = 140 };

struct model {
    int32_t width, height;
    hm_fill outside;
    uint8_t pixels[MAX_SIDE][MAX_SIDE];
};

static hm_fill model_pixel(const struct model *model, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= model->width || y >= model->height)
        return model->outside;
    return model->pixels[y][x] ? HM_SOLID : HM_FREE;
}

static void assert_matches(const hm_mask *mask, const struct model *model)
{
    int32_t left = MAX_SIDE, top = MAX_SIDE, right = 0, bottom = 0;
    for (int32_t y = -2; y < model->height + 2; y++) {
        for (int32_t x = -34; x < model->width + 34; x++) {
            assert_int_equal(hm_mask_pixel(mask, x, y), model_pixel(model, x, y));
            if (x < 0 || y < 0 || x >= model->width || y >= model->height || !model->pixels[y][x])
                continue;
            left = x < left ? x : left;
            top = y < top ? y : top;
            right = x >= right ? x + 1 : right;
            bottom = y + 1;
        }
    }
    hm_box want = right ? (hm_box){left, top, right - left, bottom - top} : (hm_box){0};
    hm_box got = hm_mask_bounds(mask);
    assert_memory_equal(&got, &want, sizeof want);
    assert_int_equal(hm_mask_pixel(mask, INT32_MIN, INT32_MAX), model->outside);
}

static void check_and_destroy(hm_mask *mask, const struct model *model)
{
    assert_int_equal(hm_mask_width(mask), model->width);
    assert_int_equal(hm_mask_height(mask), model->height);
    assert_matches(mask, model);
    hm_mask_destroy(mask);
}

TEST(bytes_and_bits_at_any_stride)
{
    uint64_t seed = 1;
    for (int32_t width = 1; width < MAX_SIDE; width++) {
        struct model model = {width, draw_between(&seed, 1, 40), .outside = (hm_fill)(width & 1)};
        uint8_t flipped[MAX_SIDE][MAX_SIDE], low[MAX_SIDE][19], high[MAX_SIDE][19];
        /* The padding bits are set, and must be ignored. */
        memset(low, 0xff, sizeof low);
        memset(high, 0xff, sizeof high);
        for (int32_t y = 0; y < model.height; y++) {
            for (int32_t x = 0; x < width; x++) {
                uint8_t value = draw(&seed, 9) ? 0 : (uint8_t)(1 << draw(&seed, 8));
                model.pixels[y][x] = flipped[MAX_SIDE - 1 - y][x] = value;
                low[y][x / 8] ^= (uint8_t)(!value << x % 8);
                high[y][x / 8] ^= (uint8_t)(!value << (7 - x % 8));
            }
        }
        hm_mask *mask;
        assert_ok(
            hm_mask_from_bytes(model.pixels, width, model.height, MAX_SIDE, model.outside, &mask));
        check_and_destroy(mask, &model);
        assert_ok(hm_mask_from_bytes(flipped[MAX_SIDE - 1], width, model.height, -MAX_SIDE,
                                     model.outside, &mask));
        check_and_destroy(mask, &model);
        assert_ok(
            hm_mask_from_bits(low, width, model.height, 19, HM_LSB_FIRST, model.outside, &mask));
        check_and_destroy(mask, &model);
        assert_ok(
            hm_mask_from_bits(high, width, model.height, 19, HM_MSB_FIRST, model.outside, &mask));
        check_and_destroy(mask, &model);
    }
}

TEST(bad_shapes_are_refused)
{
    const uint8_t bytes[16] = {0};
    hm_mask *mask = (hm_mask *)bytes;
    assert_int_equal(hm_mask_create(0, 1, HM_FREE, &mask), HM_BAD_ARGUMENT);
    assert_null(mask);
    assert_int_equal(hm_mask_create(1, 1, (hm_fill)2, &mask), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_create(1, 1, HM_FREE, NULL), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_create(HM_MAX_SIDE + 1, 1, HM_FREE, &mask), HM_OVER_LIMIT);
    assert_int_equal(hm_mask_create(HM_MAX_SIDE, 8193, HM_FREE, &mask), HM_OVER_LIMIT);
    assert_int_equal(hm_mask_from_bytes(NULL, 1, 1, 1, HM_FREE, &mask), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_from_bytes(bytes, 4, 2, 3, HM_FREE, &mask), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_from_bits(bytes, 9, 2, 1, HM_LSB_FIRST, HM_FREE, &mask),
                     HM_BAD_ARGUMENT);
}

TEST(sizes_keep_their_promises)
{
    static const int32_t shapes[][2] = {{4096, 4096}, {1, 32768}, {32768, 1}, {8, 900},
                                        {20, 20},     {33, 33},   {64, 64}};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        size_t pixels = (size_t)shapes[i][0] * (size_t)shapes[i][1];
        hm_mask *mask;
        assert_ok(hm_mask_create(shapes[i][0], shapes[i][1], HM_FREE, &mask));
        if (i == 0) {
            assert_in_range(hm_mask_memory(mask) * 8, pixels, pixels * 5 / 4);
        } else {
            hm_index *plain = make_index(mask, HM_BACKEND_AUTO, false);
            hm_index *with_rays = make_index(mask, HM_BACKEND_AUTO, true);
            assert_in_range(hm_index_memory(plain), 1, 4 * pixels);
            assert_in_range(hm_index_memory(with_rays), 1, 8 * pixels);
            hm_index_destroy(plain);
            hm_index_destroy(with_rays);
        }
        hm_mask_destroy(mask);
    }
}

static void edit_at_random(uint64_t *seed, hm_mask *mask, const hm_mask *shape, struct model *model)
{
    const hm_fill fill = draw(seed, 3) ? HM_FREE : HM_SOLID;
    const float x = draw_float(seed, -40, 150), y = draw_float(seed, -40, 150),
                r = draw_float(seed, 0, 70);
    hm_box box = {(int32_t)x, (int32_t)y, draw_between(seed, 0, 90), draw_between(seed, 0, 90)};
    enum { PIXEL, BOX, DISC, SHAPE } tool = draw(seed, 4);
    assert_ok(tool == PIXEL  ? hm_mask_fill_pixel(mask, box.x, box.y, fill)
              : tool == BOX  ? hm_mask_fill_box(mask, box, fill)
              : tool == DISC ? hm_mask_fill_disc(mask, x, y, r, fill)
                             : hm_mask_fill_mask(mask, shape, box.x, box.y, fill));
    if (tool != BOX) {
        box.width = tool == PIXEL ? 1 : hm_mask_width(shape);
        box.height = tool == PIXEL ? 1 : hm_mask_height(shape);
    }
    for (int32_t j = 0; j < model->height; j++) {
        for (int32_t i = 0; i < model->width; i++) {
            bool covered =
                i >= box.x && i < box.x + box.width && j >= box.y && j < box.y + box.height;
            if (tool == SHAPE)
                covered = covered && hm_mask_pixel(shape, i - box.x, j - box.y);
            if (tool == DISC)
                covered = pow(i + 0.5 - x, 2) + pow(j + 0.5 - y, 2) <= (double)r * r;
            if (covered)
                model->pixels[j][i] = fill;
        }
    }
}

TEST(edits_set_their_pixels_and_keep_the_bounds_tight)
{
    uint64_t seed = 2;
    hm_mask *shape = scattered_mask(&seed, 50, 45, 5, HM_SOLID);
    for (int round = 0; round < 20; round++) {
        struct model model = {draw_between(&seed, 1, MAX_SIDE), draw_between(&seed, 1, MAX_SIDE),
                              .outside = (hm_fill)(round & 1)};
        hm_mask *mask;
        assert_ok(hm_mask_create(model.width, model.height, model.outside, &mask));
        for (int i = 0; i < 40; i++) {
            edit_at_random(&seed, mask, shape, &model);
            assert_matches(mask, &model);
        }
        hm_mask_destroy(mask);
    }
    hm_mask_destroy(shape);
}

TEST(bounds_follow_a_few_small_shapes_that_come_and_go)
{
    enum { SHAPES = 5 };
    uint64_t seed = 3;
    struct model model = {MAX_SIDE, MAX_SIDE, .outside = HM_FREE};
    hm_mask *mask;
    assert_ok(hm_mask_create(model.width, model.height, model.outside, &mask));
    hm_box shapes[SHAPES] = {{0}};
    for (int edit = 0; edit < 600; edit++) {
        hm_box *shape = &shapes[draw(&seed, SHAPES)];
        const hm_fill fill = shape->width ? HM_FREE : HM_SOLID;
        if (fill == HM_SOLID)
            *shape = (hm_box){draw_between(&seed, 0, MAX_SIDE - 30),
                              draw_between(&seed, 0, MAX_SIDE - 30), draw_between(&seed, 1, 30),
                              draw_between(&seed, 1, 30)};
        assert_ok(hm_mask_fill_box(mask, *shape, fill));
        for (int32_t y = 0; y < shape->height; y++)
            for (int32_t x = 0; x < shape->width; x++)
                model.pixels[shape->y + y][shape->x + x] = fill;
        if (fill == HM_FREE)
            shape->width = 0;
        assert_matches(mask, &model);
    }
    hm_mask_destroy(mask);
}

TEST(edits_take_extreme_and_refuse_bad_arguments)
{
    hm_mask *mask = drawn_mask(".../...", HM_FREE), *dot = drawn_mask("#", HM_FREE);
    assert_ok(
        hm_mask_fill_box(mask, (hm_box){INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}, HM_SOLID));
    assert_ok(hm_mask_fill_mask(mask, dot, INT32_MIN, INT32_MAX, HM_SOLID));
    assert_int_equal(hm_mask_fill_box(mask, (hm_box){2, 0, -1, 1}, HM_SOLID), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_fill_disc(mask, NAN, 0, 1, HM_SOLID), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_fill_disc(mask, 0, 0, -1, HM_SOLID), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_fill_mask(mask, mask, 1, 0, HM_SOLID), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_bounds(mask).width, 0);
    assert_ok(hm_mask_fill_disc(mask, 0, 0, HM_MAX_COORDINATE, HM_SOLID));
    assert_int_equal(hm_mask_bounds(mask).width, 3);
    hm_mask_destroy(mask);
    hm_mask_destroy(dot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_and_bits_at_any_stride),
        cmocka_unit_test(bad_shapes_are_refused),
        cmocka_unit_test(sizes_keep_their_promises),
        cmocka_unit_test(edits_set_their_pixels_and_keep_the_bounds_tight),
        cmocka_unit_test(bounds_follow_a_few_small_shapes_that_come_and_go),
        cmocka_unit_test(edits_take_extreme_and_refuse_bad_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
