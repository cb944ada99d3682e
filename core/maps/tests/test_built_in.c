#include <math.h>

#include "checks.h"

static hm_map built_in(size_t index, int side)
{
    return load(formatted("%s:%d", hm_map_built_in_name(index), side).start);
}

/* Results and gates name a map by its checksum, on every machine and in every version. */
TEST(the_maps_never_change)
{
    static const uint32_t checksums[] = {0xa8ebf18a, 0x360ebe54, 0xc6420ada, 0x2e3ff270,
                                         0xc53cf880};
    for (size_t i = 0; i < COUNT(checksums); i++) {
        hm_map map = load(hm_map_built_in_name(i));
        assert_string_equal(map.format, "built-in");
        assert_true(map.width == 1024 && map.height == 1024);
        assert_int_equal(checksum(&map), checksums[i]);
        hm_map_free(&map);
    }
    assert_null(hm_map_built_in_name(COUNT(checksums)));
    assert_string_equal(hm_map_built_in_name(0), "caves");
}

TEST(every_small_side_has_free_space)
{
    for (size_t i = 0; hm_map_built_in_name(i); i++) {
        for (int side = 1; side <= 330; side++) {
            hm_map map = built_in(i, side);
            assert_true(map.width == side && map.height == side);
            assert_true(map.solid < (size_t)(side * side));
            hm_map_free(&map);
        }
    }
}

/* Away from the border: the share of solid pixels, and of pixels that differ from the next. */
static void measure(size_t index, int side, double *density, double *edges)
{
    hm_map map = built_in(index, side);
    size_t solid = 0, changes = 0, count = 0;
    for (int y = 16; y < side - 16; y++) {
        for (const uint8_t *pixel = map.pixels + y * side + 16, *end = pixel + side - 32;
             pixel < end; pixel++, count++) {
            solid += pixel[0];
            changes += pixel[0] != pixel[1];
        }
    }
    *density = (double)solid / (double)count;
    *edges = (double)changes / (double)count;
    hm_map_free(&map);
}

TEST(density_and_feature_size_hold_at_any_side)
{
    for (size_t i = 0; hm_map_built_in_name(i); i++) {
        double density, edges, large_density, large_edges;
        measure(i, 1024, &density, &edges);
        measure(i, 3000, &large_density, &large_edges);
        assert_true(fabs(density / large_density - 1) < 0.15);
        assert_true(fabs(edges / large_edges - 1) < 0.15);
    }
}

/* Fills the free region around a pixel, and returns its size. The border keeps it on the map. */
static size_t flood(hm_map *map, int32_t start, int32_t *queue)
{
    size_t count = 1;
    map->pixels[queue[0] = start] = 1;
    for (size_t i = 0; i < count; i++) {
        const int32_t steps[] = {1, -1, map->width, -map->width};
        for (size_t k = 0; k < COUNT(steps); k++)
            if (!map->pixels[queue[i] + steps[k]])
                map->pixels[queue[count++] = queue[i] + steps[k]] = 1;
    }
    return count;
}

TEST(nearly_all_free_space_is_one_region)
{
    enum { SIDE = 1024, AREA = SIDE * SIDE };
    static int32_t queue[AREA];
    for (size_t i = 0; hm_map_built_in_name(i); i++) {
        hm_map map = built_in(i, SIDE);
        size_t largest = 0;
        for (int32_t pixel = 0; pixel < AREA; pixel++) {
            size_t size = map.pixels[pixel] ? 0 : flood(&map, pixel, queue);
            largest = size > largest ? size : largest;
        }
        assert_true(largest * 100 >= (AREA - map.solid) * 95);
        hm_map_free(&map);
    }
}

TEST(a_bad_side_is_explained)
{
    static const char *const names[] = {"caves:", "caves:0", "caves:-4", "caves:64x64", "maze:1.5"};
    for (size_t i = 0; i < COUNT(names); i++)
        expect_load_fails(names[i], "the side must be a whole number from 1 to 16384");
    assert_false(hm_map_is_built_in("caves.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_maps_never_change),
        cmocka_unit_test(every_small_side_has_free_space),
        cmocka_unit_test(density_and_feature_size_hold_at_any_side),
        cmocka_unit_test(nearly_all_free_space_is_one_region),
        cmocka_unit_test(a_bad_side_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
