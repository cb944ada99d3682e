/* Every limit on a map. These run in a small address space, so a refusal that comes after a large
 * allocation shows as "out of memory". */
#include <sys/resource.h>
#include <unistd.h>

#include "png_maker.h"

#define SIDE "over the limit of 32768 a side"
#define AREA "over the limit of 268435456 (2^28) in all"
#define NESTING "the nesting is over the limit of 64 deep"
#define ROS "image: a.pgm\nresolution: 1\n"

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#endif

/* A sanitizer reserves terabytes for itself. */
static int limit_memory(void **state)
{
    (void)state;
#ifdef SANITIZED
    return 0;
#else
    return setrlimit(RLIMIT_AS, &(struct rlimit){200 << 20, 200 << 20});
#endif
}

static void expect_repeat_refused(const char *before, const char *middle, size_t count,
                                  const char *message)
{
    struct span content = repeated(before, middle, count, "");
    expect_refusal(content, message);
    free_span(content);
}

TEST(a_claimed_size_is_checked_first)
{
    expect_load_fails(make_png(100000, 100000, 0, BYTES("\0"), 1), SIDE);
    expect_load_fails(make_png(INT32_MAX, 1, 6, BYTES("\0"), 1), SIDE);
    expect_load_fails(make_png(32768, 8193, 0, BYTES("\0"), 1), AREA);
    expect_refusal(BYTES("P4 32769 1\n"), SIDE);
    expect_refusal(BYTES("P6 99999999999999999999999 99999999999999999999999 255\n"), SIDE);
    expect_refusal(BYTES("type octile\nheight 20000\nwidth 20000\nmap\n"), AREA);
    expect_refusal(BYTES("<map><layer width='20000' height='20000'><data/></layer></map>"), AREA);
    expect_refusal(
        BYTES("{\"layers\": [{\"type\": \"tilelayer\", \"width\": 1, \"height\": 1e9}]}"), SIDE);
    expect_refusal(BYTES("<map infinite='1'><layer><data encoding='csv'>"
                         "<chunk x='-2000000000' y='0' width='1' height='1'>1</chunk>"
                         "<chunk x='2000000000' y='0' width='1' height='1'>1</chunk>"),
                   SIDE);
    expect_load_fails("caves:16385", AREA);
    expect_load_fails("maze:100000", SIDE);
}

TEST(scale_counts_towards_the_size)
{
    options.scale = 100000;
    expect_refusal(BYTES("#."), "at --scale 100000 is " SIDE);
    options.scale = INT32_MAX;
    expect_load_fails("caves", SIDE);
    options.scale = 2;
    expect_load_fails("caves:16384", "at --scale 2 is " AREA);
}

TEST(a_grid_may_reach_the_side_but_not_pass_it)
{
    static const char *const cells[] = {"#", "1,", "#\n"};
    for (size_t i = 0; i < COUNT(cells); i++) {
        struct span content = repeated("", cells[i], HM_MAX_SIDE, "");
        hm_map map = load(scratch_write("map", content));
        assert_int_equal(map.solid, HM_MAX_SIDE);
        hm_map_free(&map);
        free_span(content);
        expect_repeat_refused("", cells[i], HM_MAX_SIDE + 1, "over the limit of 32768");
    }
    expect_repeat_refused("[[", "0,", HM_MAX_SIDE + 1, "over the limit of 32768");
}

TEST(a_huge_file_is_refused_unread)
{
    const char *path = scratch_write("map", BYTES("P5 1 1 255\n"));
    assert_int_equal(truncate(path, (1LL << 31) + 1), 0);
    expect_load_fails(path, "the file is over the limit of 2 GiB");
}

TEST(endless_text_is_refused)
{
    expect_repeat_refused("#\n", "#", 5 << 20, "map:2: the line is over the limit of 4 MiB");
    expect_repeat_refused("<map a='", "#", 5 << 20, "a tag is over the limit of 4 MiB");
    expect_repeat_refused(ROS, "#", 1 << 20, "the YAML is over the limit of 1 MiB");
}

TEST(nesting_stops_at_64)
{
    expect_repeat_refused("<map>", "<group>", 63, "the file is cut off");
    expect_repeat_refused("<map>", "<group>", 64, NESTING);
    expect_repeat_refused("{\"layers\":", "[", 63, "the file is cut off");
    expect_repeat_refused("{\"layers\":", "[", 64, NESTING);
    expect_repeat_refused("{\"\\\"", "[", 100, "the file is cut off");
    expect_repeat_refused(ROS "extra: ", "[", 100000, NESTING);
    expect_repeat_refused("", "[", 100000, "the nesting is too deep");
}

TEST(aliases_and_entities_are_never_expanded)
{
    expect_refusal(BYTES(ROS "a: &a [1, 1]\nb: &b [*a, *a]\n"), "map:4: YAML aliases are not");
    expect_refusal(BYTES("<!DOCTYPE map [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><map>&b;</map>"),
                   "map:1: XML entities");
}

TEST(compression_bombs_are_refused)
{
    /* A Zstandard frame of run-length blocks, each 4 bytes that unpack to 128 KiB. */
    expect_repeat_refused("<map><layer width='9' height='9'>"
                          "<data encoding='base64' compression='zstd'>KLUv/QBY",
                          "AgAQAAIAEAACABAA", 30000, "more than the 81 tiles");
    /* Stored blocks make the surplus long in the file without a gigabyte to build it from. */
    struct span zeros = {calloc(1 << 20, 1), 1 << 20};
    expect_load_fails(make_png(1, 1, 0, zeros, 0), "unpacks to far more than its size needs");
    free_span(zeros);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_claimed_size_is_checked_first),
        cmocka_unit_test(scale_counts_towards_the_size),
        cmocka_unit_test(a_grid_may_reach_the_side_but_not_pass_it),
        cmocka_unit_test(a_huge_file_is_refused_unread),
        cmocka_unit_test(endless_text_is_refused),
        cmocka_unit_test(nesting_stops_at_64),
        cmocka_unit_test(aliases_and_entities_are_never_expanded),
        cmocka_unit_test(compression_bombs_are_refused),
    };
    return cmocka_run_group_tests(tests, limit_memory, NULL);
}
