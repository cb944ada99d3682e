/* What holds across formats: telling them apart, options, warnings and folders. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "checks.h"
#include "input/maps/folder.h"

static struct texts list_of(const char *argument)
{
    struct texts list = {0};
    struct error error;
    assert_true(map_list_add(&list, argument, &error));
    return list;
}

/* Each is copied to a name with no extension. */
TEST(every_format_gives_the_same_map)
{
    struct span picture = read_whole_file(seed_path("maps/plain.pgm"));
    scratch_write("plain.pgm", picture);
    free_span(picture);
    static const struct {
        const char *folder;
        size_t least;
    } sets[] = {{"maps", 21}, {"bmp", 8}, {"jpeg", 3}, {"npy", 5}, {"ldtk", 2}};
    for (size_t s = 0; s < COUNT(sets); s++) {
        struct texts list = list_of(seed_path(sets[s].folder));
        assert_true(list.count >= sets[s].least);
        for (size_t i = 0; i < list.count; i++) {
            if (strstr(list.items[i], "turned"))
                continue;
            struct span content = read_whole_file(list.items[i]);
            expect_map(content, SEED_DRAWING);
            free_span(content);
        }
        free(list.items);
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
    struct map map = load(seed_path("maps/octile.map"));
    expect_text(map.name, "/octile.map");
    assert_string_equal(map.format, "Moving AI");
    assert_int_equal(map.solid, 6);
    assert_int_equal(map.crc32, 0x1a6b12c5);
    assert_false(map.built_in);
    assert_string_equal(warnings, "");
    map_free(&map);
}

TEST(the_samples_load_with_no_warning)
{
    struct texts list = list_of(data_path("maps"));
    assert_true(list.count >= 5);
    for (size_t i = 0; i < list.count; i++) {
        struct map map = load(list.items[i]);
        assert_string_equal(warnings, "");
        map_free(&map);
    }
    free(list.items);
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
    expect_refusal(BYTES("<svg/>"), "an SVG drawing");
    expect_refusal(BYTES("<html></html>"), "no Tiled map: it starts with <html>");
    expect_refusal(BYTES("<tileset/>"), "a Tiled tileset");
    expect_refusal(BYTES("{\"grid\": [[0, 1]]}"), "no Tiled map");
    expect_refusal(BYTES("version 1\n0\ta.map\t8\t8\n"), "a Moving AI scenario");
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

TEST(a_warning_is_given_once_and_remembered)
{
    begin_capture();
    for (int i = 0; i < 6; i++)
        warning("number %d", i % 2);
    end_capture();
    assert_string_equal(warnings, "hitmask: warning: number 0\nhitmask: warning: number 1\n");
    assert_string_equal(warning_given(0), "number 0");
    assert_string_equal(warning_given(1), "number 1");
    assert_null(warning_given(2));
}

TEST(an_option_for_another_format_gets_a_warning)
{
    options.solid = MAP_SOLID_LIGHT;
    expect_map(BYTES("#."), "#.");
    expect_text(warnings, "--solid has no effect on this format (text grid)");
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
    free(list.items);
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
        cmocka_unit_test(the_samples_load_with_no_warning),
        cmocka_unit_test(standard_input_is_a_map),
        cmocka_unit_test(other_formats_are_named),
        cmocka_unit_test(a_bad_name_is_explained),
        cmocka_unit_test(scale_enlarges_each_pixel),
        cmocka_unit_test(a_uniform_map_gets_advice),
        cmocka_unit_test(a_warning_is_given_once_and_remembered),
        cmocka_unit_test(an_option_for_another_format_gets_a_warning),
        cmocka_unit_test(a_folder_lists_its_maps_once_and_in_order),
        cmocka_unit_test(a_map_that_is_nearly_all_solid_gets_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
