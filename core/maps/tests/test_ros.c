/* ROS maps and world units. */
#include "png_maker.h"

#define IMAGE "image: greys.pgm\n"
#define PLACE "resolution: 0.5\norigin: [1, 2, 0]\n"
#define THRESHOLDS "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
#define USUAL IMAGE PLACE THRESHOLDS

static void write_greys(void)
{
    scratch_write("greys.pgm", BYTES("P2 6 1 255  0 66 90 205 206 255"));
}

TEST(modes_sort_greys_into_solid_free_and_unknown)
{
    static const char *const cases[][3] = {
        /* the setting, then the map with unknown solid and with unknown free */
        {"", "####..", "##...."},
        {"negate: 1", ".#####", "...###"},
        {"negate: True", ".#####", "...###"},
        {"negate: no\nmode: TRINARY", "####..", "##...."},
        {"negate: n", "####..", "##...."},
        {"mode: Scale", "##....", "##...."},
        {"mode: raw", ".#####", ".##..."},
    };
    write_greys();
    for (size_t i = 0; i < COUNT(cases); i++) {
        expect_map(formatted(USUAL "%s\n", cases[i][0]), cases[i][1]);
        options.unknown_is_free = true;
        expect_map(formatted(USUAL "%s\n", cases[i][0]), cases[i][2]);
    }
}

TEST(grey_is_the_mean_and_transparent_is_unknown)
{
    scratch_write("greys.pgm", BYTES("P3 2 1 255  0 255 0  255 0 255"));
    options.unknown_is_free = true;
    expect_map(BYTES(USUAL), "#.");
    make_png(3, 1, 4, BYTES("\0\0\xfe\xff\xfe\xff\xff"), 1);
    expect_map(BYTES("image: made.png\nmode: scale\n" PLACE THRESHOLDS), "##.");
    options.unknown_is_free = true;
    expect_map(BYTES("image: made.png\n" PLACE THRESHOLDS), "...");
}

TEST(grey_205_that_reads_as_free_gets_a_warning)
{
    write_greys();
    expect_map(BYTES(USUAL), "####..");
    assert_string_equal(warnings, "");
    expect_map(BYTES(IMAGE PLACE "occupied_thresh: 0.65\nfree_thresh: 0.25\n"), "###...");
    expect_text(warnings, "grey 205");
}

TEST(yaml_may_be_written_any_way)
{
    write_greys();
    expect_map(BYTES("---\r\n# saved\r\nextra: {a: [1, {image: 2}]}\r\n" USUAL), "####..");
    expect_map(BYTES("{\"image\": \"greys.pgm\", \"resolution\": 5e-1, \"origin\": [1, 2, 0],\n"
                     "\"occupied_thresh\": 0.65, \"free_thresh\": \"0.196\"}"),
               "####..");
    expect_map(formatted("image: %s/greys.pgm\n" PLACE THRESHOLDS, scratch_folder()), "####..");
}

TEST(faults_name_their_line)
{
    static const char *const origins[] = {"[1, 2, nan]", "[.nan, 2, 0]", "[1, -inf, 0]",
                                          "[1, 2]",      "[1, 2, 0, 4]", "7"};
    write_greys();
    for (size_t i = 0; i < COUNT(origins); i++)
        expect_refusal(formatted(IMAGE "origin: %s\nresolution: 1\n" THRESHOLDS, origins[i]),
                       "map:2: origin must be a list of three finite numbers");
    expect_refusal(BYTES(IMAGE "resolution: 0\n"), "map:2: resolution must be a number of metres");
    expect_refusal(BYTES(IMAGE "resolution: 0,05\n"), "not \"0,05\"");
    expect_refusal(BYTES(IMAGE "free_thresh: 20\n"), "map:2: free_thresh must be a number from 0");
    expect_refusal(BYTES(USUAL "mode: binary\n"), "map:6: mode must be trinary, scale or raw");
    expect_refusal(BYTES(USUAL "negate: maybe\n"), "map:6: negate must be");
    expect_refusal(BYTES(USUAL "resolution: 1\n"), "map:6: resolution is given twice");
    expect_refusal(BYTES(USUAL "mode: 'raw\n"), "not valid YAML");
    expect_refusal(BYTES(IMAGE THRESHOLDS), "the ROS map has no resolution");
    expect_refusal(BYTES(IMAGE PLACE "occupied_thresh: 0.2\nfree_thresh: 0.6"), "swapped");
}

TEST(a_bad_image_is_named)
{
    expect_refusal(BYTES(PLACE "image: gone.pgm\n" THRESHOLDS), "map:3: image: ");
    expect_refusal(BYTES(PLACE "image: gone.pgm\n" THRESHOLDS), "/gone.pgm: No such file");
    expect_refusal(BYTES("image: map\n" PLACE THRESHOLDS),
                   "not a PNG, Netpbm, BMP or JPEG picture");
    expect_refusal(BYTES("image: .\n" PLACE THRESHOLDS), "this is not a file");
    scratch_write("greys.pgm", BYTES("GIF89a"));
    expect_refusal(BYTES(USUAL), "greys.pgm: this is a GIF picture");
}

TEST(a_threshold_includes_its_end)
{
    write_greys();
    options.unknown_is_free = true;
    expect_map(BYTES(IMAGE PLACE "occupied_thresh: 1.0\nfree_thresh: 0\n"), "#.....");
    expect_map(BYTES(IMAGE PLACE "occupied_thresh: 1.0\nfree_thresh: 0\n"), "#####.");
}

TEST(what_nav2_would_read_otherwise_gets_a_warning)
{
    scratch_write("greys.pgm", BYTES("P3 3 1 255  0 0 0  255 255 100  250 255 255"));
    expect_map(BYTES(USUAL), "##.");
    expect_text(warnings, "luma, which would change 1 px");
    make_png(2, 1, 4, BYTES("\0\0\0\0\xff"), 1);
    expect_map(BYTES("image: made.png\nmode: raw\n" PLACE THRESHOLDS), "#.");
    expect_text(warnings, "ignores alpha, which would change 1 px");
    expect_map(BYTES("image: made.png\nnegate: 1\n" PLACE THRESHOLDS), "#.");
    assert_string_equal(warnings, "");
}

TEST(an_image_that_has_moved_is_found_beside_the_yaml)
{
    static const char *const folders[] = {"/no/such/", "maps/", "~/no/such/", "C:\\maps\\"};
    write_greys();
    setenv("HOME", scratch_folder(), 1);
    for (size_t i = 0; i < COUNT(folders); i++) {
        expect_map(formatted("image: %sgreys.pgm\n" PLACE THRESHOLDS, folders[i]), "####..");
        expect_text(warnings, "map:1: the image is not where this line says");
    }
    expect_map(BYTES("image: ~/greys.pgm\n" PLACE THRESHOLDS), "####..");
    assert_string_equal(warnings, "");
}

TEST(a_no_break_space_is_a_space_unless_it_is_inside_a_name)
{
    scratch_write("my\xc2\xa0map.pgm", BYTES("P2 2 1 255  0 255"));
    expect_map(BYTES("image:\xc2\xa0my\xc2\xa0map.pgm\nresolution: 1\xc2\xa0# m\n"
                     "origin:\xc2\xa0[1,\xc2\xa0 2, 0]\n" THRESHOLDS),
               "#.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modes_sort_greys_into_solid_free_and_unknown),
        cmocka_unit_test(grey_is_the_mean_and_transparent_is_unknown),
        cmocka_unit_test(grey_205_that_reads_as_free_gets_a_warning),
        cmocka_unit_test(yaml_may_be_written_any_way),
        cmocka_unit_test(faults_name_their_line),
        cmocka_unit_test(a_bad_image_is_named),
        cmocka_unit_test(a_threshold_includes_its_end),
        cmocka_unit_test(what_nav2_would_read_otherwise_gets_a_warning),
        cmocka_unit_test(an_image_that_has_moved_is_found_beside_the_yaml),
        cmocka_unit_test(a_no_break_space_is_a_space_unless_it_is_inside_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
