/* What the program adds to the readers: folders, drawing, world units and printed warnings. */
#include <sys/stat.h>

#include <math.h>

#include "input/maps/draw.h"
#include "program_checks.h"
#include "support/output.h"

static struct texts list_of(const char *argument)
{
    struct texts list = {0};
    struct error error;
    assert_true(map_list_add(&list, argument, &error));
    return list;
}

TEST(the_samples_load_with_no_warning)
{
    struct texts list = list_of(data_path("maps"));
    assert_true(list.count >= 5);
    for (size_t i = 0; i < list.count; i++) {
        struct map map = load_in_program(list.items[i]);
        assert_string_equal(warnings, "");
        map_free(&map);
    }
}

TEST(a_warning_is_given_once_and_remembered)
{
    begin_capture();
    for (int i = 0; i < 6; i++)
        warning("number %d", i % 2);
    end_capture();
    assert_string_equal(warnings, "hitmask: warning: number 0\nhitmask: warning: number 1\n");
    assert_int_equal(warnings_given()->count, 2);
    assert_string_equal(warnings_given()->items[0], "number 0");
    assert_string_equal(warnings_given()->items[1], "number 1");
}

TEST(a_folder_lists_its_maps_once_and_in_order)
{
    static const char *const files[][2] = {
        {"b.txt", "#.\n"},
        {"a.yaml", "{image: a.pgm, resolution: 1, origin: [0, 0, 0], occupied_thresh: 0.6, "
                   "free_thresh: 0.2}"},
        {"a.pgm", "P2 1 1 255 0"},
        {"damaged.png", "oops"},
        {"photo", "\xff\xd8\xff"},
        {".hidden", "#.\n"},
        {"README", "#.\n"},
        {"b.txt~", "#.\n"},
        {"MIT.txt", "Copyright\n2020\nPermission is granted\n"},
        {"a.map.scen", "version 1\n"},
        {"queries.csv", "x,y\n1,2\n3,4\n"},
        {"results.json", "{\"results\": []}"},
        {"tiles.tsx", "<tileset/>"},
    };
    static const char *const listed[] = {"a.yaml", "b.txt", "damaged.png", "photo"};
    char folder[4096];
    snprintf(folder, sizeof folder, "%s/folder/", scratch_folder());
    assert_int_equal(mkdir(folder, 0700), 0);
    struct texts list = list_of("caves:64");
    struct error error;
    assert_false(map_list_add(&list, folder, &error));
    expect_text(error.message, "the folder holds no map");

    for (size_t i = 0; i < COUNT(files); i++)
        scratch_write(formatted("folder/%s", files[i][0]).start, span_of(files[i][1]));
    assert_int_equal(mkdir(formatted("%sinner", folder).start, 0700), 0);
    assert_int_equal(mkfifo(formatted("%spipe", folder).start, 0600), 0);
    assert_true(map_list_add(&list, folder, &error));
    assert_int_equal(list.count, 1 + COUNT(listed));
    assert_string_equal(list.items[0], "caves:64");
    for (size_t i = 0; i < COUNT(listed); i++)
        assert_string_equal(list.items[i + 1], formatted("%s%s", folder, listed[i]).start);
}

TEST(a_drawn_map_reads_back)
{
    struct map map = load_in_program("caves:131");
    struct error error;
    const char *path = scratch_write("drawn.png", BYTES(""));
    FILE *file = fopen(path, "wb");
    assert_true(map_write_png(&map, file, &error));
    fclose(file);
    struct map again = load_in_program(path);
    assert_int_equal(again.width, 131);
    assert_int_equal(again.crc32, map.crc32);
    map_free(&map);
    map_free(&again);
}

TEST(colours_and_transparency_are_written)
{
    static const struct colour palette[] = {{0, 0, 0, 0}, {9, 9, 9, 255}, {0, 0, 0, 127}};
    struct error error;
    const char *path = scratch_write("drawn.png", BYTES(""));
    FILE *file = fopen(path, "wb");
    assert_true(write_palette_png(file, 3, 1, (const uint8_t[]){2, 1, 0}, palette, 3, &error));
    fclose(file);
    expect_drawing(path, ".#.");
}

TEST(a_failed_write_is_an_error)
{
    char room[20];
    struct error error;
    FILE *file = fmemopen(room, sizeof room, "wb");
    setvbuf(file, NULL, _IONBF, 0);
    assert_false(
        write_palette_png(file, 1, 1, (const uint8_t[]){0}, &(struct colour){0}, 1, &error));
    expect_text(error.message, "cannot write the PNG");
    fclose(file);
}

#define ROS "image: greys.pgm\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"

static void write_greys(void)
{
    scratch_write("greys.pgm", BYTES("P2 6 1 255  0 66 90 205 206 255"));
}

static void expect_near(struct vector got, double x, double y)
{
    assert_true(fabs(got.x - x) < 1e-6 && fabs(got.y - y) < 1e-6);
}

static const struct column point[] = {POSITION("x", "y")}, direction[] = {DIRECTION},
                           size[] = {SIZE("w", "h")};

static struct vector convert(const struct map *map, enum conversion conversion,
                             const struct column *columns, double x, double y)
{
    double values[] = {x, y};
    frame_convert_row(&map->frame, conversion, columns, 2, NAN, values);
    return (struct vector){values[0], values[1]};
}

TEST(world_units_follow_origin_yaw_and_scale)
{
    write_greys();
    options.scale = 2;
    struct map map = load_in_program(
        scratch_write("map", BYTES(ROS "resolution: 0.1\n"
                                       "origin: [500000.25, 5400000.5, 1.5707963267948966]")));
    assert_true(map_has_frame(&map));
    /* A quarter turn: the picture's right is the world's +y, and its top is the world's -x. */
    expect_near(convert(&map, TO_PIXELS, point, 500000.25, 5400000.5), 0, 2);
    expect_near(convert(&map, TO_PIXELS, point, 500000.2, 5400001), 10, 1);
    expect_near(convert(&map, TO_WORLD, point, 10, 1), 500000.2, 5400001);
    expect_near(convert(&map, TO_PIXELS, direction, 3, 4), 4, 3);
    expect_near(convert(&map, TO_WORLD, direction, 0, -1), -1, 0);
    expect_near(convert(&map, TO_PIXELS, size, 1, 2), 20, 40);
    expect_near(convert(&map, TO_WORLD, size, 1, 2), 0.05, 0.1);
    map_free(&map);
    map = load_in_program("maze:100");
    assert_false(map_has_frame(&map));
    map_free(&map);
}

TEST(a_point_on_an_edge_is_in_the_cell_that_ros_gives)
{
    write_greys();
    for (int scale = 1; scale <= 3; scale++) {
        options.scale = scale;
        struct map map = load_in_program(
            scratch_write("map", BYTES(ROS "resolution: 0.05\norigin: [-1.3, -2.1, 0]")));
        for (int i = -100; i < 100; i++) {
            struct vector pixels = convert(&map, TO_PIXELS, point, i / 10.0, i / 10.0);
            double column = floorf((float)pixels.x), row = floorf((float)pixels.y);
            assert_true(floor(column / scale) == floor((i / 10.0 + 1.3) / 0.05));
            assert_true(-floor(row / scale) == floor((i / 10.0 + 2.1) / 0.05));
        }
        map_free(&map);
    }
}

TEST(the_program_has_a_maps_checksum_spells_flags_and_spares_linked_files)
{
    struct map map = load_in_program(data_path("../core/maps/tests/seeds/maps/octile.map"));
    expect_text(map.name, "/octile.map");
    assert_int_equal(map.crc32, 0x1a6b12c5);
    map_free(&map);
    map = load_in_program(data_path("maps/office.png"));
    expect_text(warnings, "or --threshold 206");
    map_free(&map);
    scratch_write("box.tx", BYTES("<template><object width='1' height='1'/></template>"));
    options.shapes = true;
    map = load_in_program(
        scratch_write("map", BYTES("<map tilewidth='1' tileheight='1'><objectgroup><object "
                                   "template='box.tx'/></objectgroup></map>")));
    map_free(&map);
    struct error error;
    assert_false(output_claim("png", formatted("%s/box.tx", scratch_folder()).start, &error));
    expect_text(error.message, "is an input");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_samples_load_with_no_warning),
        cmocka_unit_test(a_warning_is_given_once_and_remembered),
        cmocka_unit_test(a_folder_lists_its_maps_once_and_in_order),
        cmocka_unit_test(a_drawn_map_reads_back),
        cmocka_unit_test(colours_and_transparency_are_written),
        cmocka_unit_test(a_failed_write_is_an_error),
        cmocka_unit_test(world_units_follow_origin_yaw_and_scale),
        cmocka_unit_test(a_point_on_an_edge_is_in_the_cell_that_ros_gives),
        cmocka_unit_test(the_program_has_a_maps_checksum_spells_flags_and_spares_linked_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
