#include "input/maps/survey.h"
#include "program_checks.h"
#include "support/random.h"

static struct map_survey survey_of(const char *grid)
{
    struct map map = load_in_program(scratch_write("map", span_of(grid)));
    struct map_survey survey = map_survey(&map);
    map_free(&map);
    return survey;
}

TEST(an_empty_map_has_nothing)
{
    struct map_survey survey = survey_of("...\n...\n");
    assert_true(survey.wall_thickness == 0 && survey.obstacle_count == 0);
    assert_int_equal(survey.obstacle_pixels, 0);
}

TEST(tips_and_specks_are_not_walls)
{
    assert_int_equal(survey_of("..#....\n.###..#\n#####..\n.###...\n..#....\n").wall_thickness, 0);
    assert_int_equal(survey_of(".###.\n#####\n#####\n#####\n.###.\n").wall_thickness, 5);
    assert_int_equal(survey_of("#..\n.#.\n..#\n").wall_thickness, 1);
}

TEST(the_smallest_obstacle_is_found_with_its_place)
{
    struct map_survey survey = survey_of("#.#....\n#.#..#.\n###...#\n");
    assert_true(survey.obstacle_count == 2 && survey.obstacle_pixels == 2);
    assert_memory_equal(&survey.obstacle, (&(hm_box){5, 1, 2, 2}), sizeof(hm_box));
}

enum { MAX_SIDE = 80 };

static bool is_solid(const struct map *map, int x, int y)
{
    return x >= 0 && y >= 0 && x < map->width && y < map->height && map->pixels[y * map->width + x];
}

/* The length of the run through a pixel, along (dx, dy). */
static int run_through(const struct map *map, int x, int y, int dx, int dy)
{
    int ahead = 0, behind = 0;
    while (is_solid(map, x + ahead * dx, y + ahead * dy))
        ahead++;
    while (ahead > 0 && is_solid(map, x - (behind + 1) * dx, y - (behind + 1) * dy))
        behind++;
    return ahead + behind;
}

/* The thickness of the crossing that starts at a pixel, or 0 if none does. */
static int crossing_at(const struct map *map, int x, int y, int dx, int dy)
{
    int length = is_solid(map, x - dx, y - dy) ? 0 : run_through(map, x, y, dx, dy);
    for (int side = -1; side <= 1; side += 2) {
        bool goes_on = false;
        for (int i = -1; i <= length; i++)
            goes_on |=
                run_through(map, x + i * dx + side * dy, y + i * dy + side * dx, dx, dy) >= length;
        length = goes_on ? length : 0;
    }
    return length;
}

static int thinnest_wall(const struct map *map)
{
    int thinnest = 0;
    for (int i = 0; i < 2 * map->width * map->height; i++) {
        int length = crossing_at(map, i / 2 % map->width, i / 2 / map->width, i % 2, 1 - i % 2);
        if (length > 0 && (thinnest == 0 || length < thinnest))
            thinnest = length;
    }
    return thinnest;
}

static size_t erase_obstacle(struct map *map, int x, int y)
{
    if (!is_solid(map, x, y))
        return 0;
    size_t size = 1;
    map->pixels[y * map->width + x] = 0;
    for (int i = 0; i < 9; i++)
        size += erase_obstacle(map, x + i % 3 - 1, y + i / 3 - 1);
    return size;
}

static void scatter_boxes(struct map *map, struct random *random)
{
    int least = 1 + (int)random_below(random, 5);
    memset(map->pixels, 0, (size_t)map->width * (size_t)map->height);
    for (uint32_t count = random_below(random, least == 1 ? 200 : 12); count > 0; count--) {
        int left = (int)random_below(random, (uint32_t)map->width);
        int top = (int)random_below(random, (uint32_t)map->height);
        int right = left + least + (int)random_below(random, 4);
        int bottom = top + least + (int)random_below(random, 4);
        for (int y = top; y < bottom && y < map->height; y++)
            for (int x = left; x < right && x < map->width; x++)
                map->pixels[y * map->width + x] = 1;
    }
}

TEST(random_maps_agree_with_brute_force)
{
    static uint8_t pixels[MAX_SIDE * MAX_SIDE];
    struct random random = {7};
    for (int round = 0; round < 600; round++) {
        struct map map = {.pixels = pixels};
        map.width = 1 + (int32_t)random_below(&random, MAX_SIDE);
        map.height = 1 + (int32_t)random_below(&random, MAX_SIDE);
        scatter_boxes(&map, &random);
        struct map_survey survey = map_survey(&map);
        assert_int_equal(survey.wall_thickness, thinnest_wall(&map));
        hm_box wall = survey.wall;
        assert_int_equal(wall.width * wall.height, survey.wall_thickness);
        if (survey.wall_thickness > 1)
            assert_int_equal(crossing_at(&map, wall.x, wall.y, wall.width > 1, wall.height > 1),
                             survey.wall_thickness);

        size_t count = 0, smallest = 0;
        for (int i = 0; i < map.width * map.height; i++) {
            size_t size = erase_obstacle(&map, i % map.width, i / map.width);
            if (size > 0 && (count++ == 0 || size < smallest))
                smallest = size;
        }
        assert_int_equal(survey.obstacle_count, count);
        assert_int_equal(survey.obstacle_pixels, smallest);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_map_has_nothing),
        cmocka_unit_test(tips_and_specks_are_not_walls),
        cmocka_unit_test(the_smallest_obstacle_is_found_with_its_place),
        cmocka_unit_test(random_maps_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
