/* PNG and Netpbm, read and written. */
#include "png_maker.h"

enum { GREY_AND_ALPHA = 4 };

TEST(luma_is_weighted_and_rounded_down)
{
    /* 127.966 and 128.553 */
    expect_map(BYTES("P3 2 1 255  0 218 0  0 219 0"), "#.");
    expect_map(BYTES("P3 2 1 255  255 0 255  0 255 0"), "#.");
}

TEST(samples_are_scaled_and_rounded)
{
    expect_map(BYTES("P2 2 1 65535 32767 32768"), "#.");
    expect_map(BYTES("P2 3 1 2 0 1 2"), "#..");
}

TEST(solid_and_threshold_choose_the_rule)
{
    options.threshold = 11;
    expect_map(BYTES("P2 3 1 255 10 11 12"), "#..");
    options.threshold = 11;
    options.solid = HM_MAP_SOLID_LIGHT;
    expect_map(BYTES("P2 3 1 255 10 11 12"), ".##");
    options.threshold = 256;
    expect_refusal(BYTES("P2 1 1 255 0"), "--threshold must be from 0 to 255");
}

TEST(auto_goes_by_alpha_only_if_some_pixel_has_any)
{
    expect_drawing(make_png(2, 1, GREY_AND_ALPHA, BYTES("\0\0\xff\xff\xff"), 1), "#.");
    expect_drawing(make_png(2, 1, GREY_AND_ALPHA, BYTES("\0\0\xff\xff\xfe"), 1), "##");
    expect_text(warnings, "try --solid dark");
    options.solid = HM_MAP_SOLID_DARK;
    expect_drawing(make_png(2, 1, GREY_AND_ALPHA, BYTES("\0\0\0\xff\xfe"), 1), "#.");
}

TEST(a_damaged_png_is_refused)
{
    struct span png = read_whole_file(seed_path("maps/palette-transparent.png"));
    char *transparency = memmem(png.start, png.length, "tRNS", 4);
    transparency[4] ^= 1;
    expect_refusal(png, "map: the PNG is damaged: tRNS: CRC error");
    free_span(png);
    expect_load_fails(make_png(2, 2, 0, BYTES("\0\0\0"), 1), "the PNG is damaged");
}

TEST(raw_samples_may_look_like_white_space)
{
    expect_map(BYTES("P5 3 1 255\n\n \xff"), "##.");
    expect_map(BYTES("P5 2 1 255\r\n\xff"), "#.");
    expect_map(BYTES("P5\r\n2 1\r\n255\r\n\xff\0"), ".#");
    expect_map(BYTES("P5 2 1 255# by hand\n#\xff\n"), "#.");
}

TEST(netpbm_faults_are_named)
{
    expect_refusal(BYTES("P2\n2 1\n15\n1 16\n"), "map:4: a sample is 16, over the maximum");
    expect_refusal(BYTES("P5 1 1 15\n\x10"), "map: a sample is 16, over the maximum");
    expect_refusal(BYTES("P1\n2 1\n1 x\n"), "map:3: \"x\" is not a whole number");
    expect_refusal(BYTES("P2\n-2 1\n"), "map:2: \"-2\" is not a whole number, where the width");
    expect_refusal(BYTES("P2 1 1 0 0"), "the maximum value must be from 1 to 65535");
    expect_refusal(BYTES("P2 1 1 65536 0"), "the maximum value must be from 1 to 65535");
    expect_refusal(BYTES("P1 0 1 "), "0 x 1 pixels is empty");
    expect_refusal(BYTES("P1 2 1 101"), "more data than 2 x 1 pixels");
    expect_refusal(BYTES("P5 2 2 255\n\0\0\0"), "cut off in row 2");
    expect_map(BYTES("P1 2 1 10 P1 2 1 01"), "#.");
    expect_text(warnings, "only the first picture");
}

TEST(key_is_the_one_free_colour)
{
    options.key = "#FF00ff";
    expect_map(BYTES("P3 3 1 255  255 0 255  255 0 254  255 255 255"), ".##");
    options.key = "magenta";
    expect_refusal(BYTES("P1 1 1 0"), "--key takes a colour as RRGGBB");
}

static void load_greys(size_t unknown_count)
{
    struct span rest = repeated("", "205 ", unknown_count, "");
    struct span all = repeated("P2 200 1 255 0 ", "254 ", 199 - unknown_count, rest.start);
    hm_map map = load(scratch_write("map", all));
    hm_map_free(&map);
    free_span(all);
    free_span(rest);
}

TEST(much_of_the_mappers_grey_gets_a_warning)
{
    load_greys(2);
    assert_string_equal(warnings, "");
    load_greys(3);
    expect_text(warnings, "1.5");
    expect_text(warnings, "--threshold 206");
    options.threshold = 206;
    load_greys(3);
    assert_string_equal(warnings, "");
}

TEST(a_few_clear_pixels_get_one_warning)
{
    char row[1 + 2 * 100] = {0};
    memset(row + 3, 0xff, sizeof row - 3);
    hm_map map = load(make_png(100, 1, GREY_AND_ALPHA, (struct span){row, sizeof row}, 1));
    expect_text(warnings, "only 1 of its 100 pixels is clear; for a drawing, try --solid dark");
    assert_int_equal(map.warnings.count, 1);
    hm_map_free(&map);
}

TEST(a_damaged_text_chunk_and_text_after_a_plain_picture_do_no_harm)
{
    static const char chunk[] = "\0\0\0\3tEXta\0bOOPS";
    enum { AFTER_HEADER = 33 };
    struct span png = read_whole_file(seed_path("maps/grey.png"));
    FILE *file = fopen(scratch_write("map", (struct span){png.start, AFTER_HEADER}), "ab");
    fwrite(chunk, 1, sizeof chunk - 1, file);
    fwrite(png.start + AFTER_HEADER, 1, png.length - AFTER_HEADER, file);
    fclose(file);
    free_span(png);
    expect_drawing(formatted("%s/map", scratch_folder()).start, SEED_DRAWING);
    expect_map(BYTES("P1 2 1 10\nmade by hand\n"), "#.");
}

/* Loads a seed with some of its bytes replaced, counted from where `near` first stands. */
static const char *patched(const char *seed, const char *near, size_t offset, struct span bytes)
{
    struct span file = read_whole_file(seed_path(seed));
    memcpy((char *)memmem(file.start, file.length, near, strlen(near)) + offset, bytes.start,
           bytes.length);
    const char *path = scratch_write("map", file);
    free_span(file);
    return path;
}

TEST(bmp_and_jpeg_faults_are_named)
{
    expect_load_fails(patched("bmp/24-bit.bmp", "BM", 18, BYTES("\0\0\1")),
                      "over the limit of 32768");
    expect_load_fails(patched("bmp/24-bit.bmp", "BM", 30, BYTES("\4")), "of a rare kind");
    expect_load_fails(patched("bmp/24-bit.bmp", "BM", 10, BYTES("\4")), "cannot start at byte 4");
    expect_load_fails(patched("jpeg/grey.jpg", "\xff\xc0", 5, BYTES("\xf0")),
                      "over the limit of 32768");
    expect_load_fails(patched("jpeg/grey.jpg", "\xff\xda", 12, BYTES("\xff\xd9")), "premature end");
}

TEST(a_bmps_fourth_byte_is_alpha_only_with_a_mask)
{
    char file[122 + 8] = {
        'B', 'M', [10] = 122, [14] = 108, [18] = 2, [22] = 1, [26] = 1, [28] = 32};
    memset(file + 126, 0xff, 4);
    expect_map((struct span){file, sizeof file}, "#.");
    file[69] = (char)0xff;
    expect_map((struct span){file, sizeof file}, ".#");
    file[14] = 40;
    expect_map((struct span){file, sizeof file}, "#.");
}

/* A seed with Exif data, whose orientation comes after 30 other entries. */
static const char *with_exif(const char *seed, int orientation, bool at_end)
{
    enum { SIZE = 10 + 31 * 12 + 4, ENTRY = 10 + 30 * 12 };
    bool is_png = strstr(seed, ".png");
    char exif[SIZE] = {'M', 'M', 0, 42, [7] = 8, [9] = 31, [ENTRY] = 1, 0x12,
                       0,   3,   0, 0,  0,       1,        0,           (char)orientation};
    char intel[SIZE] = {'I', 'I', 42, 0, 8, [8] = 31, [ENTRY] = 0x12,   1,
                        3,   0,   1,  0, 0, 0,        (char)orientation};
    struct span whole = read_whole_file(seed_path(seed));
    size_t split = !is_png ? 2 : at_end ? whole.length - 12 : 33;
    const char *path = scratch_write("turned", (struct span){whole.start, split});
    FILE *file = fopen(path, "ab");
    if (is_png) {
        put_chunk(file, "eXIf", exif, SIZE);
    } else {
        fprintf(file,
                "\xff\xe1%c%c"
                "Exif%c%c",
                (SIZE + 8) >> 8, (SIZE + 8) & 255, 0, 0);
        fwrite(intel, 1, SIZE, file);
    }
    fwrite(whole.start + split, 1, whole.length - split, file);
    fclose(file);
    free_span(whole);
    return path;
}

TEST(a_picture_is_turned_as_its_exif_data_says)
{
    static const char *const drawings[] = {
        SEED_DRAWING,          "#...#/..##./##...",   "##.../..##./#...#",   "...##/.##../#...#",
        "#../.#./.#./..#/#.#", "..#/.#./.#./#../#.#", "#.#/#../.#./.#./..#", "#.#/..#/.#./.#./#.."};
    for (int i = 0; i < 8; i++) {
        expect_drawing(with_exif("maps/grey.png", i + 1, i % 2), drawings[i]);
        expect_drawing(with_exif("jpeg/grey.jpg", i + 1, false), drawings[i]);
        assert_int_equal(strstr(warnings, "Exif") != NULL, i > 0);
    }
    expect_map(BYTES("{image: turned, resolution: 1, origin: [0, 0, 0], occupied_thresh: 0.6, "
                     "free_thresh: 0.2}"),
               SEED_DRAWING);
    expect_text(warnings, "as it is stored, as in ROS");
}

/* A seed with `surplus` before the first `marker`, and less its last `cut` bytes. */
static const char *padded(const char *seed, const char *marker, struct span surplus, size_t cut)
{
    char file[4096];
    struct span old = read_whole_file(seed_path(seed));
    size_t at = (size_t)((char *)memmem(old.start, old.length, marker, 2) - old.start);
    char *end = mempcpy(mempcpy(file, old.start, at), surplus.start, surplus.length);
    end = mempcpy(end, old.start + at, old.length - at);
    free_span(old);
    return scratch_write("map", (struct span){file, (size_t)(end - file) - cut});
}

TEST(a_jpegs_harmless_slips_are_passed_over)
{
    expect_drawing(patched("jpeg/grey.jpg", "\xff\xda", 8, BYTES("\0")), SEED_DRAWING);
    expect_drawing(padded("jpeg/grey.jpg", "\xff\xdb", BYTES("\0\0\0"), 0), SEED_DRAWING);
    expect_drawing(padded("jpeg/progressive.jpg", "\xff\xd9", BYTES("\1\1\1\1\1\1\1\1\1\1\1\1"), 0),
                   SEED_DRAWING);
    expect_drawing(padded("jpeg/grey.jpg", "\xff\xd9", BYTES(""), 2), SEED_DRAWING);
    for (size_t cut = 3; cut < 200; cut++)
        expect_load_fails(padded("jpeg/grey.jpg", "\xff\xd9", BYTES(""), cut), "cut off");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(luma_is_weighted_and_rounded_down),
        cmocka_unit_test(samples_are_scaled_and_rounded),
        cmocka_unit_test(solid_and_threshold_choose_the_rule),
        cmocka_unit_test(auto_goes_by_alpha_only_if_some_pixel_has_any),
        cmocka_unit_test(a_damaged_png_is_refused),
        cmocka_unit_test(raw_samples_may_look_like_white_space),
        cmocka_unit_test(netpbm_faults_are_named),
        cmocka_unit_test(key_is_the_one_free_colour),
        cmocka_unit_test(much_of_the_mappers_grey_gets_a_warning),
        cmocka_unit_test(a_few_clear_pixels_get_one_warning),
        cmocka_unit_test(a_damaged_text_chunk_and_text_after_a_plain_picture_do_no_harm),
        cmocka_unit_test(bmp_and_jpeg_faults_are_named),
        cmocka_unit_test(a_bmps_fourth_byte_is_alpha_only_with_a_mask),
        cmocka_unit_test(a_picture_is_turned_as_its_exif_data_says),
        cmocka_unit_test(a_jpegs_harmless_slips_are_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
