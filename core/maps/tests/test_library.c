/* What the header promises: memory as a source, spelling, and no harm from locales, threads or a
 * lack of memory. */
#include <locale.h>
#include <pthread.h>

#include "checks.h"
#include "maps/text/json.h"

/* The linker sends our allocations here, and the one that takes this count to 0 fails. */
static _Thread_local size_t countdown;

static bool may_allocate(void)
{
    return countdown == 0 || --countdown > 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)
 */
#define WRAP(type, name, parameters, arguments)                 \
    type __real_##name parameters;                              \
    type __wrap_##name parameters                               \
    {                                                           \
        return may_allocate() ? __real_##name arguments : NULL; \
    }
/* clang-format off */
WRAP(void *, malloc, (size_t size), (size))
WRAP(void *, calloc, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, (void *old, size_t size), (old, size))
WRAP(char *, strdup, (const char *text), (text))
/* clang-format on */
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses) */

static struct sample {
    const char *name, *layer, *where;
    char path[4096];
    hm_map map;
} samples[] = {
    {.name = "maps/ros.yaml"},
    {.name = "maps/grey.png"},
    {.name = "maps/excel.txt"},
    {.name = "maps/gzip.tmx"},
    {.name = "maps/infinite-zstd.tmx"},
    {.name = "maps/infinite-zlib.tmj"},
    {.name = "maps/octile.map"},
    {.name = "bmp/runs-4-bit.bmp"},
    {.name = "jpeg/turned.jpg"},
    {.name = "npy/half.npy"},
    {.name = "typed/spaces.txt"},
    {.name = "ldtk/one-level.ldtk"},
    {.name = "shapes/level.tmx", .layer = "ground,things"},
    {.name = "shapes/level.tmx",
     .layer = "ground"}, /* the other layer's failures are passed over */
    {.name = "shapes/level.tmj", .layer = "ground,things"},
    {.name = "shapes/with-old-tileset.tmj", .where = "wall"},
    {.path = "maze:200"},
    {.path = "caves:200"},
};

static bool load_sample(const struct sample *sample, hm_map *map)
{
    hm_map_options given = HM_MAP_OPTIONS;
    given.layer = sample->layer;
    given.where = sample->where;
    given.shapes = sample->layer;
    return hm_map_load(sample->path, &given, map);
}

static int load_samples(void **state)
{
    (void)state;
    for (struct sample *sample = samples; sample < samples + COUNT(samples); sample++) {
        if (sample->name)
            snprintf(sample->path, sizeof sample->path, "%s", seed_path(sample->name));
        if (!load_sample(sample, &sample->map))
            assert_string_equal(sample->map.error, "(loads)");
    }
    return 0;
}

static bool is_same(const hm_map *a, const hm_map *b)
{
    return a->width == b->width && checksum(a) == checksum(b) && a->resolution == b->resolution &&
           a->x == b->x && a->left == b->left && strcmp(a->rule, b->rule) == 0;
}

TEST(memory_is_read_as_a_file_of_that_name)
{
    struct span yaml = read_whole_file(samples[0].path);
    hm_map map;
    assert_true(hm_map_load_memory(yaml.start, yaml.length, seed_path("maps/none"), NULL, &map));
    assert_true(is_same(&map, &samples[0].map) && map.resolution > 0);
    assert_int_equal(map.files.count, 1);
    expect_text(map.files.items[0], "/maps/plain.pgm");
    hm_map_free(&map);
    free_span(yaml);

    struct span rows = repeated("", "#..........\n", 30000, "");
    assert_true(hm_map_load_memory(rows.start, rows.length, "caves", NULL, &map));
    assert_true(map.height == 30000 && map.solid == 30000);
    hm_map_free(&map);
    free_span(rows);
    assert_false(hm_map_load_memory(NULL, 0, "mine", NULL, &map));
    assert_string_equal(map.error, "mine: the file is empty");
    hm_map_free(&map);
}

TEST(bad_arguments_are_refused)
{
    hm_map map;
    assert_false(hm_map_load(NULL, NULL, &map) || hm_map_load("caves", NULL, NULL));
    assert_false(hm_map_load_memory(NULL, 1, "mine", NULL, &map));
    expect_text(map.error, "NULL");
    assert_false(hm_map_load("caves", &(hm_map_options){.scale = 1}, &map));
    expect_text(map.error, "HM_MAP_OPTIONS");
}

static void spell_oddly(const char *option, const char *value, char *text, size_t size)
{
    snprintf(text, size, "%%s{%s|%s}", option, value ? value : "");
}

TEST(the_caller_spells_options_and_a_users_words_stay)
{
    hm_map map;
    hm_map_options given = HM_MAP_OPTIONS;
    assert_false(hm_map_load_memory("-1", 2, "{free}", &given, &map));
    expect_text(map.error, "{free}:1: ");
    expect_text(map.error, "as in free=-1 or free=0");
    given.spell = spell_oddly;
    given.free_values = "{free} --free %n";
    assert_false(hm_map_load_memory("1", 1, "mine", &given, &map));
    expect_text(map.error, "as in %s{free|-1,4:7}, and \"{free} --free %n\" is neither");
}

/* Counts the samples that come out otherwise than they did at first. */
static void *count_changes(void *count)
{
    for (int round = 0; round < 20; round++) {
        for (struct sample *sample = samples; sample < samples + COUNT(samples); sample++) {
            hm_map map;
            *(size_t *)count += !load_sample(sample, &map) || !is_same(&map, &sample->map);
            hm_map_free(&map);
        }
    }
    return NULL;
}

static void expect_no_changes_on_threads(void)
{
    pthread_t threads[4];
    size_t changes[4] = {0};
    pthread_attr_t small_stack;
    pthread_attr_init(&small_stack);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__clang__)
    pthread_attr_setstacksize(&small_stack, 256 << 10);
#endif
    for (size_t i = 0; i < COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], &small_stack, count_changes, &changes[i]), 0);
    for (size_t i = 0; i < COUNT(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(changes[i], 0);
    }
    pthread_attr_destroy(&small_stack);
}

TEST(threads_load_at_once)
{
    expect_no_changes_on_threads();
}

/* Turkish has a decimal comma, and its I is not the capital of i. */
TEST(the_locale_changes_nothing)
{
    if (system(formatted("localedef -i tr_TR -f ISO-8859-9 '%s/comma'", scratch_folder()).start))
        skip();
    setenv("LOCPATH", scratch_folder(), 1);
    assert_non_null(setlocale(LC_ALL, "comma"));
    expect_no_changes_on_threads();
    options.free_values = "0.12345678901234567890";
    expect_map(BYTES("0.12345678901234567891 0.5"), ".#");
    expect_map(BYTES("TYPE octile\nHEIGHT 1\nWIDTH 2\nMAP\n.@"), ".#");
    expect_refusal(BYTES("0 -1.5"), "the negative value -1.5");
    assert_string_equal(formatted("%.1f", 0.5).start, "0,5");
    setlocale(LC_ALL, "C");
}

TEST(each_failed_allocation_is_an_error_or_harmless)
{
    for (struct sample *sample = samples; sample < samples + COUNT(samples); sample++) {
        /* Jansson's own parser passes over some failures, so its allocations fail only for XML. */
        bool is_xml = strstr(sample->path, ".tmx");
        json_set_alloc_funcs(is_xml ? __wrap_malloc : __real_malloc, free);
        size_t failures = 0;
        for (size_t nth = 1, unspent = 0; !unspent; nth++) {
            hm_map map;
            countdown = nth;
            bool loaded = load_sample(sample, &map);
            unspent = countdown;
            countdown = 0;
            if (loaded)
                assert_true(is_same(&map, &sample->map));
            else
                expect_text(map.error, "memory");
            failures += !loaded;
            hm_map_free(&map);
        }
        assert_true(failures >= 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_is_read_as_a_file_of_that_name),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(the_caller_spells_options_and_a_users_words_stay),
        cmocka_unit_test(threads_load_at_once),
        cmocka_unit_test(the_locale_changes_nothing),
        cmocka_unit_test(each_failed_allocation_is_an_error_or_harmless),
    };
    return cmocka_run_group_tests(tests, load_samples, NULL);
}
