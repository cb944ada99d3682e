/* Tiled maps. seeds/maps has one of each encoding and compression. */
#include <zlib.h>

#include "checks.h"
#include "maps/built_in/random.h"

#define LAYER(name, tiles) \
    "<layer name='" name "' width='2' height='1'><data encoding='csv'>" tiles "</data></layer>"
#define GROUP(name, layers) "<group name='" name "'>" layers "</group>"

static struct span with_data(const char *attributes, const char *text)
{
    return formatted("<map>\n<layer width='2' height='1'>\n<data %s>%s</data></layer></map>",
                     attributes, text);
}

static struct span with_json_layer(const char *members)
{
    return formatted("{\"layers\": [{\"type\": \"tilelayer\", \"name\": \"a\", %s}]}", members);
}

TEST(layer_chooses_by_name_or_path)
{
    const struct span map = BYTES("<map>" LAYER("walls", "1,0") GROUP(
        "up", LAYER("walls", "0,1") LAYER("a&amp;b", "1,1")) "</map>");
    expect_refusal(
        map, "3 tile layers; choose one or more with --layer: \"walls\", \"up/walls\", \"up/a&b");
    options.layer = "a&b";
    expect_map(map, "##");
    options.layer = "up/walls";
    expect_map(map, ".#");
    options.layer = "/walls";
    expect_map(map, "#.");
    options.layer = "walls";
    expect_map(map, "##");
    options.layer = "Walls";
    expect_refusal(map, "no tile layer is named \"Walls\"; --layer takes one of: \"walls\"");
    expect_refusal(BYTES("<map><objectgroup/></map>"), "the map has no tile layer");
}

TEST(a_long_list_of_layers_is_cut_short)
{
    struct span map = repeated("<map>", LAYER("one of very many", "0,1"), 500, "</map>");
    expect_refusal(map, "\"one of very many\", ...");
    free_span(map);
}

TEST(layer_names_are_decoded)
{
    options.layer = "W\xc3\xa4nde";
    expect_map(BYTES("\n<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE map SYSTEM 'map.dtd'>"
                     "<map>" LAYER("W\xc3\xa4nde", "0,1") LAYER("T\xfcren", "1,0") "</map>"),
               ".#");
}

TEST(flip_bits_alone_are_no_tile)
{
    expect_map(with_data("encoding='csv'", "4026531840,4026531841"), ".#");
    expect_map(with_data("encoding='base64'", "AAAA8AAAAAg="), ".#");
}

TEST(other_orientations_are_refused_by_name)
{
    expect_refusal(BYTES("<map orientation='hexagonal'/>"), "map:1: the map is hexagonal");
    expect_refusal(BYTES("{\"orientation\": \"isometric\", \"layers\": []}"), "is isometric");
}

TEST(bad_tile_data_names_its_line)
{
    static const char *const cases[][3] = {
        {"encoding='csv'", "1", "map:3: the data ends after 1 of its 2 tiles"},
        {"encoding='csv'", "1,1,1", "more than the 2 tiles"},
        {"encoding='csv'", "1,\n\nwall", "map:5: \"wall\" stands where a tile's number"},
        {"encoding='csv'", "1,,1", "tile 2 is empty"},
        {"encoding='csv'", "1,4294967296", "tile 2 is not a whole number from 0"},
        {"encoding='csv'", "<tile/>", "a <tile> is out of place"},
        {"encoding='csv'", "<chunk/>", "a map that is not infinite"},
        {"encoding='hex'", "", "the encoding \"hex\""},
        {"", "1,0", "text, but no encoding"},
        {"", "<tile gid='-1'/>", "tile 1 is not a whole number"},
        {"encoding='base64'", "AAAA*", "\"*\" is not base64"},
        {"encoding='base64'", "AAAAAAAAAAAA", "more than the 2 tiles"},
        {"encoding='base64' compression='lz4'", "", "the compression \"lz4\""},
        {"encoding='base64' compression='zlib'", "AAAAAAAA", "the compressed data is damaged"},
        {"encoding='base64' compression='zstd'", "AAAAAAAA", "the compressed data is damaged"},
        {"encoding='base64' compression='zlib'", "eJxjYIAAAAAI", "the compressed data is cut off"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        expect_refusal(with_data(cases[i][0], cases[i][1]), cases[i][2]);
    expect_refusal(BYTES("\n<map>\n<layer width='x'><data/></layer></map>"),
                   "map:3: \"width\" is missing, or not a whole");
    expect_refusal(BYTES("<map>\n</layer>"), "map:2: not valid XML: mismatched tag");
}

TEST(bad_json_is_named)
{
    expect_map(with_json_layer("\"width\": 2.0, \"height\": 1, \"data\": [0, 3.0]"), ".#");
    expect_refusal(with_json_layer("\"height\": 1"), "layer \"a\": \"width\" is missing");
    expect_refusal(with_json_layer("\"width\": 1, \"height\": 1, \"data\": [0.5]"),
                   "tile 1 is not a whole number");
    expect_refusal(with_json_layer("\"width\": 1, \"height\": 1, \"data\": \"AAAAAA==\""),
                   "\"data\" must be an array, or");
    expect_refusal(with_json_layer("\"chunks\": []"), "has no tiles, and so no size");
    expect_refusal(BYTES("{\"layers\":\n[,]}"), "map:2: not valid JSON");
}

TEST(chunks_must_not_overlap)
{
    struct span map =
        repeated("<map infinite='1'><layer><data encoding='csv'>",
                 "<chunk x='0' y='0' width='1' height='1'>1</chunk>", 2, "</data></layer></map>");
    expect_refusal(map, "the layer's chunks overlap");
    free_span(map);
}

static char *base64_of(const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = calloc(2 * size, 1);
    for (size_t bit = 0; text && bit < 8 * size; bit += 6) {
        unsigned pair = bytes[bit / 8] * 256u + (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        text[bit / 6] = digits[pair >> (10 - bit % 8) & 63];
    }
    return text;
}

static void expect_unpacked(const uint32_t *tiles, uInt count, int level, int window_bits)
{
    static uint8_t packed[1 << 20];
    z_stream stream = {.next_in = (Bytef *)tiles,
                       .avail_in = 4 * count,
                       .next_out = packed,
                       .avail_out = sizeof packed};
    assert_int_equal(deflateInit2(&stream, level, Z_DEFLATED, window_bits, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    char *text = base64_of(packed, stream.total_out);
    deflateEnd(&stream);
    uInt height = count > HM_MAX_SIDE ? 8 : 1;
    struct span content = repeated(
        formatted("<map><layer width='%u' height='%u'><data encoding='base64' compression='zlib'>",
                  count / height, height)
            .start,
        text, 1, "</data></layer></map>");
    hm_map map = load(scratch_write("map", content));
    size_t wrong = 0;
    for (uInt i = 0; i < count; i++)
        wrong += map.pixels[i] != (tiles[i] != 0);
    assert_int_equal(wrong, 0);
    hm_map_free(&map);
    free_span(content);
    free(text);
}

/* Stored blocks of about 4,096 tiles end, and have their checksums, on each side of a buffer's end.
 */
TEST(compressed_data_may_end_anywhere_in_a_buffer)
{
    static uint32_t tiles[1 << 17];
    struct random random = {1};
    for (size_t i = 0; i < COUNT(tiles); i++)
        tiles[i] = random_bits(&random) % 3 ? 0 : (uint32_t)(random_bits(&random) % 8);
    for (int window_bits = 15; window_bits <= 31; window_bits += 16) {
        for (uInt count = 4085; count < 4100; count++)
            expect_unpacked(tiles, count, 0, window_bits);
        for (uInt count = 65528; count <= 65544; count += 8)
            expect_unpacked(tiles, count, 6, window_bits);
        expect_unpacked(tiles, COUNT(tiles), 1, window_bits);
    }
}

TEST(all_the_layers_that_are_named_count)
{
    const struct span map = BYTES("<map>" LAYER("Rocks", "1,0") LAYER("Rocks, big", "0,1")
                                      LAYER("doors", "0,0") "<objectgroup name='o'/></map>");
    static const char *const cases[][2] = {{"Rocks,doors", "#."},
                                           {"Rocks, big", ".#"},
                                           {"/Rocks, big,doors", ".#"},
                                           {"Rocks,Rocks, big", "##"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        options.layer = cases[i][0];
        expect_map(map, cases[i][1]);
    }
    options.layer = "Rocks,o";
    expect_refusal(map, "\"o\" is an object layer");
#define CHUNK_LAYER(name, x)                                   \
    "<layer name='" name "'><data encoding='csv'><chunk x='" x \
    "' y='0' width='1' height='1'>1</chunk></data></layer>"
    options.layer = "a,b,c";
    expect_map(BYTES("<map infinite='1'><layer name='c'/>" CHUNK_LAYER("a", "1")
                         CHUNK_LAYER("b", "-2") "</map>"),
               "#..#");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layer_chooses_by_name_or_path),
        cmocka_unit_test(a_long_list_of_layers_is_cut_short),
        cmocka_unit_test(layer_names_are_decoded),
        cmocka_unit_test(flip_bits_alone_are_no_tile),
        cmocka_unit_test(other_orientations_are_refused_by_name),
        cmocka_unit_test(bad_tile_data_names_its_line),
        cmocka_unit_test(bad_json_is_named),
        cmocka_unit_test(chunks_must_not_overlap),
        cmocka_unit_test(compressed_data_may_end_anywhere_in_a_buffer),
        cmocka_unit_test(all_the_layers_that_are_named_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
