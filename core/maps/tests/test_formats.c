/* What holds across formats: telling them apart, options and warnings. */
#include <glob.h>
#include <unistd.h>

#include "checks.h"

/* Each is copied to a name with no extension. */
TEST(every_format_gives_the_same_map)
{
    struct span picture = read_whole_file(seed_path("maps/plain.pgm"));
    scratch_write("plain.pgm", picture);
    free_span(picture);
    static const struct {
        const char *folder;
        size_t least;
    } sets[] = {{"maps", 21}, {"bmp", 8}, {"jpeg", 4}, {"npy", 5}, {"ldtk", 2}};
    for (size_t s = 0; s < COUNT(sets); s++) {
        glob_t found;
        assert_int_equal(glob(formatted("%s/*", seed_path(sets[s].folder)).start, 0, NULL, &found),
                         0);
        assert_true(found.gl_pathc >= sets[s].least);
        for (size_t i = 0; i < found.gl_pathc; i++) {
            if (strstr(found.gl_pathv[i], "turned"))
                continue;
            struct span content = read_whole_file(found.gl_pathv[i]);
            expect_map(content, SEED_DRAWING);
            free_span(content);
        }
        globfree(&found);
    }
}

/* A grid with no header cannot tell that it lost whole rows; every other format can. */
TEST(a_cut_off_file_is_refused)
{
    static const char *const names[] = {"maps/grey.png",        "maps/interlaced-16-bit.png",
                                        "maps/raw.pbm",         "maps/raw.pgm",
                                        "maps/raw-16-bit.ppm",  "maps/plain.pbm",
                                        "maps/array.tmj",       "maps/infinite-zstd.tmx",
                                        "maps/gzip.tmx",        "maps/octile.map",
                                        "bmp/24-bit.bmp",       "bmp/runs-4-bit.bmp",
                                        "jpeg/progressive.jpg", "npy/boolean.npy",
                                        "ldtk/one-level.ldtk"};
    for (size_t i = 0; i < COUNT(names); i++) {
        struct span content = read_whole_file(seed_path(names[i]));
        for (size_t length = 0; length + 1 < content.length; length++)
            expect_refusal((struct span){content.start, length}, "/map:");
        free_span(content);
    }
}

TEST(a_map_has_its_name_count_and_checksum)
{
    hm_map map = load(seed_path("maps/octile.map"));
    assert_int_equal(map.files.count, 1);
    expect_text(map.files.items[0], "/octile.map");
    assert_string_equal(map.format, "Moving AI");
    assert_int_equal(map.solid, 6);
    assert_int_equal(checksum(&map), 0x1a6b12c5);
    assert_string_equal(warnings, "");
    hm_map_free(&map);
}

TEST(standard_input_is_a_map)
{
    int saved = dup(STDIN_FILENO), ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "#.\n.#\n", 6), 6);
    close(ends[1]);
    dup2(ends[0], STDIN_FILENO);
    expect_drawing("-", "#./.#");
    dup2(saved, STDIN_FILENO);
}

TEST(other_formats_are_named)
{
    expect_refusal(BYTES("GIF89a"), "map: this is a GIF picture");
    expect_refusal(BYTES("II*\0\x08"), "a TIFF picture");
    expect_refusal(BYTES("RIFF0000WEBPVP8L"), "a WebP picture");
    expect_refusal(BYTES("P7\nWIDTH 1\n"), "a PAM (P7) picture");
    expect_refusal(BYTES("PK\x03\x04"), ".xlsx");
    expect_refusal(BYTES("\x1f\x8b\x08"), "gzip file, which hitmask does not read; unpack");
    expect_refusal(BYTES("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull");
    expect_refusal(BYTES("[gd_scene format=3]\n"), "a Godot scene");
    expect_refusal(BYTES("%YAML 1.1\n%TAG !u! tag:\n"), "a Unity scene");
    expect_refusal(BYTES("return {\n  version = \"1.10\""), "a Lua table");
    expect_refusal(BYTES("#ROSBAG V2.0\n"), "a ROS bag");
    expect_refusal(BYTES("{\"ogmoVersion\": \"3\", \"layers\": []}"), "an Ogmo level");
    expect_refusal(BYTES("{\"resourceType\": \"GMRoom\", \"layers\": [],}"), "a GameMaker room");
    expect_refusal(BYTES("{\"maps\": [], \"type\": \"world\"}"), "a Tiled world");
    expect_refusal(BYTES("PK\x03\x04......................\x05\0\0\0m.npy"), "numpy.save");
    expect_refusal(BYTES("<svg/>"), "an SVG drawing");
    expect_refusal(BYTES("<html></html>"), "no Tiled map: it starts with <html>");
    expect_refusal(BYTES("<tileset/>"), "a Tiled tileset");
    expect_refusal(BYTES("{\"grid\": [[0, 1]]}"), "no Tiled map");
    expect_refusal(BYTES("version 1\n0\ta.map\t8\t8\n"), "a Moving AI scenario");
    expect_refusal(BYTES("t,x_m,y (m)\n0,1,2\n"), "a table of queries");
    expect_refusal(BYTES("#\0.\0\n\0"), "or text as UTF-8");
    expect_refusal(BYTES("X;Y\n1;2\n"), "a table of queries");
    expect_refusal(BYTES("\x01\x02\x03\0\x05"), "a binary file");
    expect_refusal(BYTES("Dear reader,\nhello\n"), "no map that hitmask reads");
    expect_refusal(BYTES("```json\n{\"layers\": []}\n```"), "JSON inside a Markdown fence");
    expect_refusal(BYTES("// mine\n{\"layers\": []}"), "map:1: not valid JSON");
    expect_refusal(BYTES(" \r\n"), "the file is empty");
    expect_map(BYTES("BMX track one\n#.\n"), "#.");
}

TEST(a_bad_name_is_explained)
{
    expect_load_fails("no/such.png", "no/such.png: No such file");
    expect_load_fails("cave", "no such file or built-in map (caves, rooms, maze, posts, thin-w");
    expect_load_fails(scratch_folder(), "this is a folder");
}

TEST(scale_enlarges_each_pixel)
{
    options.scale = 2;
    expect_map(BYTES("#.\n.#"), "##../##../..##/..##");
    options.scale = 0;
    expect_refusal(BYTES("#."), "--scale must be 1 or more");
}

TEST(a_uniform_map_gets_advice)
{
    expect_map(BYTES("1,2\n"), "##");
    expect_text(warnings, "all solid");
    expect_text(warnings, "try --free");
    expect_map(BYTES("P2 2 1 255 200 255"), "..");
    expect_text(warnings, "all free");
    expect_text(warnings, "--threshold");
}

TEST(an_option_for_another_format_gets_a_warning)
{
    options.solid = HM_MAP_SOLID_LIGHT;
    expect_map(BYTES("#."), "#.");
    expect_text(warnings, "--solid has no effect on this format (text grid)");
}

TEST(a_map_that_is_nearly_all_solid_gets_advice)
{
    expect_map(BYTES("01111111111111111111"), ".###################");
    assert_string_equal(warnings, "");
    expect_map(BYTES("011111111111111111111"), ".####################");
    expect_text(warnings, "95.2% solid");
    expect_text(warnings, "try --free");
    expect_map(BYTES("type octile\nheight 1\nwidth 21\nmap\n.@@@@@@@@@@@@@@@@@@@@"),
               ".####################");
    assert_string_equal(warnings, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_map),
        cmocka_unit_test(a_cut_off_file_is_refused),
        cmocka_unit_test(a_map_has_its_name_count_and_checksum),
        cmocka_unit_test(standard_input_is_a_map),
        cmocka_unit_test(other_formats_are_named),
        cmocka_unit_test(a_bad_name_is_explained),
        cmocka_unit_test(scale_enlarges_each_pixel),
        cmocka_unit_test(a_uniform_map_gets_advice),
        cmocka_unit_test(an_option_for_another_format_gets_a_warning),
        cmocka_unit_test(a_map_that_is_nearly_all_solid_gets_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
