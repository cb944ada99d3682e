#include <math.h>

#include "unit.h"

#include "engines/trial.h"
#include "workloads/common/pixel_sampler.h"
#include "workloads/crowds/starts.h"

static struct input_cache cache;

static int clear_cache(void **state)
{
    (void)state;
    input_cache_clear(&cache);
    return 0;
}

static const struct batch *rows_of(const char *text)
{
    struct error error;
    struct bench_case work = case_of(text);
    const struct row_set *set = input_cache_rows(&cache, &work, &error);
    assert_non_null(set);
    return &set->rows;
}

/* The mean of the first answer column over the first batch. */
static double mean_answer(const char *text)
{
    struct error error;
    struct trial trial;
    struct batch answers;
    struct bench_case work = case_of(text);
    assert_true(trial_open(&trial, &work, &cache, &error));
    assert_true(trial_answer(&trial, &answers, &error));
    double sum = 0;
    for (size_t row = 0; row < answers.count; row++)
        sum += batch_answer(&answers, 0, row);
    trial_close(&trial);
    return sum / (double)answers.count;
}

TEST(every_kind_gets_valid_rows_with_radii_in_range)
{
    for (size_t k = 0; k < kind_count; k++) {
        const struct kind *kind = kinds[k];
        const struct batch *rows =
            rows_of(internf("{'kind': '%s', 'shape': '%s', 'map': 'posts:128', 'radius': '3:5',"
                            " 'queries': 300, 'batches': 2, 'agents': 600}",
                            kind->name, kind_shape(kind)));
        assert_int_equal(rows->count, 600);
        for (size_t row = 0; row < rows->count; row++) {
            float values[KIND_MAX_INPUTS];
            batch_row(rows, row, values);
            assert_null(kind_row_fault(kind, &(hm_job){.step = 1, .reach = 50}, values));
            for (size_t c = 0; c < kind->input_count; c++)
                assert_true(kind->inputs[c].role != COLUMN_RADIUS ||
                            (values[c] >= 3 && values[c] <= 5));
        }
    }
}

TEST(placements_differ_as_their_names_say)
{
    assert_true(mean_answer("{'kind': 'point', 'map': 'caves:256'}") == 0);
    assert_true(mean_answer("{'kind': 'point', 'map': 'caves:256', 'placement': 'near-wall'}") ==
                0);
    const struct map *map;
    struct error error;
    struct bench_case work = case_of("{'kind': 'point', 'map': 'caves:256'}");
    assert_true(input_cache_map(&cache, &work, &map, &error));
    assert_float_equal(
        mean_answer("{'kind': 'point', 'map': 'caves:256', 'placement': 'anywhere'}"),
        ((double)map->solid / 65536), 0.02);
    assert_true(mean_answer("{'kind': 'distance', 'map': 'rooms:256', 'placement': 'near-wall',"
                            " 'radius': 3}") < 3);
    assert_true(mean_answer("{'kind': 'distance', 'map': 'rooms:256'}") > 6);
}

TEST(pairs_both_hit_and_miss)
{
    assert_float_equal(mean_answer("{'kind': 'circle-pair'}"), 0.5, 0.3);
    assert_float_equal(mean_answer("{'kind': 'box-pair'}"), 0.5, 0.3);
}

TEST(casts_can_be_aimed_along_the_axes)
{
    const struct batch *rows = rows_of("{'kind': 'cast', 'aim': 'axes', 'map': 'rooms:64'}");
    unsigned ways = 0;
    for (size_t row = 0; row < rows->count; row++) {
        float dx = rows->input[3][row], dy = rows->input[4][row];
        assert_true(dx * dy == 0 && fabsf(dx + dy) == 1);
        ways |= 1u << (2 * (dx == 0) + (dx + dy > 0));
    }
    assert_int_equal(ways, 0xf);
}

TEST(batches_are_fresh_and_the_first_is_always_the_same)
{
    const struct batch *one = rows_of("{'kind': 'ray', 'map': 'maze:64', 'batches': 1}");
    const struct batch *many = rows_of("{'kind': 'ray', 'map': 'maze:64'}");
    const struct batch *other = rows_of("{'kind': 'ray', 'map': 'maze:64', 'seed': 2}");
    size_t bytes = one->count * sizeof(float);
    assert_true(many->count > one->count);
    assert_memory_equal(one->input[3], many->input[3], bytes);
    assert_memory_not_equal(many->input[0], many->input[0] + one->count, bytes);
    assert_memory_not_equal(one->input[0], other->input[0], bytes);
}

TEST(a_swarm_has_its_coverage_and_moves_a_pixel_a_frame)
{
    const struct batch *rows = rows_of("{'kind': 'contacts', 'queries': 2000, 'radius': 4}");
    double side = 0;
    for (size_t row = 0; row < rows->count; row++) {
        size_t next = (row + 2000) % rows->count;
        assert_float_equal(hypotf(rows->input[0][next] - rows->input[0][row],
                                  rows->input[1][next] - rows->input[1][row]),
                           1, 1e-3);
        side = row < 2000 ? fmax(side, rows->input[0][row]) : side;
    }
    assert_float_equal((2000 * M_PI * 16 / (side * side)), 0.1, 0.002);
}

TEST(rare_pixels_are_all_found)
{
    static uint8_t pixels[100 * 100];
    memset(pixels, 1, sizeof pixels);
    pixels[5] = pixels[9999] = 0;
    struct pixel_sampler sampler;
    struct error error;
    struct random random = {1};
    assert_true(
        pixel_sampler_create(&sampler, (hm_picture){100, 100, pixels}, PLACEMENT_FREE, &error));
    int last = 0;
    for (int k = 0; k < 1000; k++) {
        int32_t x, y;
        pixel_sampler_draw(&sampler, &random, &x, &y);
        assert_true((x == 5 && y == 0) || (x == 99 && y == 99));
        last += y == 99;
    }
    assert_in_range(last, 400, 600);
    pixel_sampler_free(&sampler);
}

TEST(the_default_target_is_in_the_largest_area)
{
    static const uint8_t pixels[] = {0, 0, 0, 1, 0, 1, 1, 1, 0};
    struct cell_map cells = {.job = {.cell = 1, .directions = 4}};
    struct error error;
    int32_t x, y;
    assert_true(board_create(&cells.board, &cells.job, (hm_picture){9, 1, pixels}, &cells.arena));
    assert_true(cell_map_find_areas(&cells, &error));
    cell_map_find_centre(&cells, &x, &y);
    arena_free(&cells);
    assert_true(x == 2 && y == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_gets_valid_rows_with_radii_in_range),
        cmocka_unit_test(placements_differ_as_their_names_say),
        cmocka_unit_test(pairs_both_hit_and_miss),
        cmocka_unit_test(casts_can_be_aimed_along_the_axes),
        cmocka_unit_test(batches_are_fresh_and_the_first_is_always_the_same),
        cmocka_unit_test(a_swarm_has_its_coverage_and_moves_a_pixel_a_frame),
        cmocka_unit_test(rare_pixels_are_all_found),
        cmocka_unit_test(the_default_target_is_in_the_largest_area),
    };
    return cmocka_run_group_tests(tests, NULL, clear_cache);
}
