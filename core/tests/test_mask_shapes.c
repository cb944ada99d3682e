/* Reading a mask back as bytes, filling polygons, and copying boxes. */
#include "brute.h"
#include "unit.h"

enum { WIDTH = 96, HEIGHT = 41 };

static void read_whole(const hm_mask *mask, uint8_t pixels[HEIGHT][WIDTH])
{
    assert_ok(hm_mask_to_bytes(mask, (hm_box){0, 0, WIDTH, HEIGHT}, pixels, WIDTH));
}

static hm_box draw_box(uint64_t *seed)
{
    hm_box box;
    box.x = draw_between(seed, -50, WIDTH + 10);
    box.y = draw_between(seed, -20, HEIGHT + 10);
    box.width = draw_between(seed, 0, WIDTH);
    box.height = draw_between(seed, 0, HEIGHT);
    return box;
}

TEST(any_box_reads_back_as_its_pixels)
{
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        hm_mask *mask = scattered_mask(&seed, WIDTH - round % 3, HEIGHT, 9, (hm_fill)(round % 2));
        hm_box box = draw_box(&seed);
        box.x = round % 50 ? box.x : INT32_MIN;
        box.y = round % 51 ? box.y : INT32_MAX - HEIGHT;
        const bool bottom_up = round % 4 >= 2;
        uint8_t pixels[HEIGHT][WIDTH];
        memset(pixels, 7, sizeof pixels);
        assert_ok(hm_mask_to_bytes(mask, box,
                                   (uint8_t *)pixels + (bottom_up ? (HEIGHT - 1) * WIDTH : 0),
                                   bottom_up ? -WIDTH : WIDTH));
        for (int32_t y = 0; y < HEIGHT; y++)
            for (int32_t x = 0; x < WIDTH; x++)
                assert_int_equal(pixels[bottom_up ? HEIGHT - 1 - y : y][x],
                                 x < box.width && y < box.height
                                     ? hm_mask_pixel(mask, box.x + x, box.y + y)
                                     : 7);
        hm_mask_destroy(mask);
    }
}

/* The edited mask, with its repaired index, must answer as one that is made from `pixels` does. */
static void assert_became(const hm_mask *mask, hm_index *index, uint8_t pixels[HEIGHT][WIDTH])
{
    uint8_t read[HEIGHT][WIDTH];
    read_whole(mask, read);
    assert_memory_equal(read, pixels, sizeof read);
    hm_mask *fresh;
    assert_ok(hm_mask_from_bytes(pixels, WIDTH, HEIGHT, WIDTH, HM_FREE, &fresh));
    const hm_box bounds = hm_mask_bounds(mask), fresh_bounds = hm_mask_bounds(fresh);
    assert_memory_equal(&bounds, &fresh_bounds, sizeof bounds);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    float x[WIDTH], y[WIDTH], answers[2][3][WIDTH];
    for (int i = 0; i < WIDTH; i++) {
        x[i] = (float)i + 0.3f;
        y[i] = (float)(i * 7 % HEIGHT) + 0.6f;
    }
    assert_ok(hm_index_update(index));
    assert_ok(
        hm_signed(plan, mask, index, WIDTH, x, y, answers[0][0], answers[0][1], answers[0][2]));
    assert_ok(
        hm_signed(plan, fresh, NULL, WIDTH, x, y, answers[1][0], answers[1][1], answers[1][2]));
    assert_memory_equal(answers[0], answers[1], sizeof *answers);
    hm_plan_destroy(plan);
    hm_mask_destroy(fresh);
}

TEST(a_polygon_sets_the_pixels_whose_centres_it_holds)
{
    uint64_t seed = 2;
    hm_mask *mask = scattered_mask(&seed, WIDTH, HEIGHT, 5, HM_FREE);
    hm_index *index = make_index(mask, HM_BACKEND_AUTO, false);
    uint8_t pixels[HEIGHT][WIDTH];
    read_whole(mask, pixels);
    for (int round = 0; round < 300; round++) {
        const size_t corners = 3 + draw(&seed, 6);
        const float scale = round % 20 ? 0.5f : 0x1p15f;
        const hm_fill fill = (hm_fill)draw(&seed, 2);
        float x[8], y[8];
        double exact_x[8], exact_y[8];
        for (size_t k = 0; k < corners; k++) {
            exact_x[k] = x[k] = scale * (float)draw_between(&seed, -60, 2 * WIDTH + 60);
            exact_y[k] = y[k] = scale * (float)draw_between(&seed, -30, 2 * HEIGHT + 30);
        }
        assert_ok(hm_mask_fill_polygon(mask, corners, x, y, fill));
        for (int j = 0; j < HEIGHT; j++)
            for (int i = 0; i < WIDTH; i++)
                if (polygon_holds(corners, exact_x, exact_y, i + 0.5, j + 0.5))
                    pixels[j][i] = (uint8_t)fill;
        assert_became(mask, index, pixels);
    }
    hm_index_destroy(index);
    hm_mask_destroy(mask);
}

TEST(a_copied_box_takes_both_solid_and_free_pixels)
{
    uint64_t seed = 3;
    hm_mask *mask = scattered_mask(&seed, WIDTH, HEIGHT, 5, HM_FREE);
    hm_index *index = make_index(mask, HM_BACKEND_AUTO, false);
    uint8_t pixels[HEIGHT][WIDTH];
    read_whole(mask, pixels);
    for (int round = 0; round < 300; round++) {
        hm_mask *source = scattered_mask(&seed, 70, 50, 6, (hm_fill)(round % 2));
        const hm_box box = draw_box(&seed), at = draw_box(&seed);
        const int32_t x = round % 31 ? at.x : INT32_MAX;
        assert_ok(hm_mask_copy_box(mask, box, source, x, at.y));
        for (int32_t j = 0; j < HEIGHT; j++)
            for (int32_t i = 0; i < WIDTH; i++)
                if (i >= box.x && i < box.x + box.width && j >= box.y && j < box.y + box.height)
                    pixels[j][i] = (uint8_t)hm_mask_pixel(source, i - x, j - at.y);
        assert_became(mask, index, pixels);
        hm_mask_destroy(source);
    }
    hm_index_destroy(index);
    hm_mask_destroy(mask);
}

TEST(bad_arguments_change_nothing)
{
    hm_mask *mask = drawn_mask("../..", HM_FREE), *rock = drawn_mask("#", HM_SOLID);
    const float x[] = {-9, 9, 0, NAN}, y[] = {-1, -1, 9, 0};
    uint8_t bytes[4];
    assert_int_equal(hm_mask_fill_polygon(mask, 2, x, y, HM_SOLID), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_fill_polygon(mask, 4, x, y, HM_SOLID), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_fill_polygon(mask, 3, x, NULL, HM_SOLID), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_copy_box(mask, (hm_box){0, 0, 2, 2}, mask, 1, 0), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_copy_box(mask, (hm_box){0, 0, -1, 2}, rock, 0, 0), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_to_bytes(mask, (hm_box){0, 0, 2, 2}, bytes, 1), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_to_bytes(mask, (hm_box){0, 0, 2, 2}, NULL, 2), HM_BAD_ARGUMENT);
    assert_int_equal(hm_mask_bounds(mask).width, 0);
    hm_mask_destroy(mask);
    hm_mask_destroy(rock);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_box_reads_back_as_its_pixels),
        cmocka_unit_test(a_polygon_sets_the_pixels_whose_centres_it_holds),
        cmocka_unit_test(a_copied_box_takes_both_solid_and_free_pixels),
        cmocka_unit_test(bad_arguments_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
