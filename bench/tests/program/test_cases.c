#include "unit.h"

#include "model/suite.h"

static const char *name_of(const char *text)
{
    struct bench_case work = case_of(text);
    return case_name(&work);
}

/* Stored results and baselines find their cases by these names. */
TEST(names_never_change)
{
    assert_string_equal(name_of("{'kind': 'circle', 'method': 'ring'}"),
                        "circle/ring/samples:20/backend:auto/index:on/map:caves");
    assert_string_equal(
        name_of("{'kind': 'distance', 'shape': 'circle', 'method': 'march', 'step': 0.5,"
                " 'radius': 4, 'backend': 'classic', 'threads': 2, 'scale': 2}"),
        "distance/march/shape:circle/samples:20/step:0.5/radius:4:4/backend:classic/threads:2/"
        "map:caves/scale:2");
    assert_string_equal(name_of("{'kind': 'agents', 'policy': 'chase', 'target': '1,2 3,4'}"),
                        "agents/chase/directions:4/agents:16384/target:1,2 3,4/backend:auto/"
                        "map:caves");
    assert_string_equal(name_of("{'kind': 'box-pair'}"), "box-pair/exact/backend:auto");
}

TEST(what_plays_no_part_is_not_in_the_name)
{
    assert_string_equal(name_of("{'kind': 'circle', 'samples': 7, 'reach': 9, 'max-miss': 1}"),
                        name_of("{'kind': 'circle'}"));
    assert_string_equal(name_of("{'kind': 'ray', 'input': 'a.csv', 'seed': 3, 'queries': 5}"),
                        name_of("{'kind': 'ray', 'input': 'a.csv'}"));
}

static struct cases expand(const char *defaults_text, const char *given_text, struct error *error)
{
    struct cases cases = {0};
    json_t *defaults = json_of(defaults_text), *given = json_of(given_text);
    struct grid under, over;
    if (!grid_from_json(defaults, &under, error) || !grid_from_json(given, &over, error) ||
        !cases_add_grid(&cases, &under, &over, error))
        cases_free(&cases);
    json_decref(defaults);
    json_decref(given);
    return cases;
}

TEST(a_grid_gives_each_sensible_combination_once)
{
    struct error error;
    struct cases cases = expand("{'samples': [1, 2, 3], 'step': [1, 2]}",
                                "{'kind': ['circle', 'ray'], 'method': ['exact', 'ring', 'march'],"
                                " 'samples': [8, 16]}",
                                &error);
    assert_int_equal(cases.count, (1 + 2) + (1 + 2));
    assert_int_equal(cases.items[2].samples, 16);
    cases_free(&cases);
}

TEST(given_lengths_are_metres_and_defaults_stay_pixels)
{
    struct error error;
    struct cases cases = expand("{'step': 2}",
                                "{'kind': 'distance', 'shape': 'circle', 'method': 'march',"
                                " 'units': 'world', 'reach': 3, 'radius': '0.001:0.5'}",
                                &error);
    assert_int_equal(cases.count, 1);
    assert_has(case_name(cases.items), "step:2/reach:3m/radius:0.001m:0.5m/units:world");
    cases_free(&cases);
}

TEST(a_bad_grid_is_explained)
{
    static const char *const faults[][2] = {
        {"{'kind': 'circle', 'method': 'march'}", "circle has no method march"},
        {"{'kind': ['circle', 'blob']}", "'blob' is not a kind"},
        {"{'kind': 'ray', 'sample': 1}", "no setting \"sample\""},
        {"{'kind': 'ray', 'samples': 2.5}", "samples: '2.5' is not a whole number"},
        {"{'kind': 'ray', 'step': -1}", "step: -1 is below the limit of 0"},
        {"{'kind': 'ray', 'step': 'nan'}", "not a number"},
        {"{'kind': 'ray', 'step': []}", "the list is empty"},
        {"{'kind': 'ray', 'step': [[1]]}", "must be a text, a number"},
        {"{'kind': 'ray', 'radius': '9:2'}", "MIN is above MAX"},
        {"{'kind': 'ray', 'seed': -1}", "seed: '-1' is not a whole number"},
        {"{'kind': 'agents', 'target': '1;2'}", "not X,Y"},
        {"{'kind': 'overlap', 'units': 'world'}", "pixels only"},
    };
    for (size_t k = 0; k < COUNT_OF(faults); k++) {
        struct error error;
        assert_int_equal(expand("{}", faults[k][0], &error).count, 0);
        assert_has(error.message, faults[k][1]);
    }
}

static struct cases cases_of_suite(const char *name)
{
    struct error error;
    struct cases cases = {0};
    struct suite suite;
    assert_true(suite_load(name, &suite, &error));
    FOR_EACH (grid, &suite)
        assert_true(cases_add_grid(&cases, NULL, grid, &error));
    return cases;
}

TEST(the_built_in_suites_cover_every_kind)
{
    static const char *const names[] = {"ci", "kernels", "full"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        struct cases cases = cases_of_suite(names[n]);
        for (size_t k = 0; k < kind_count; k++) {
            size_t found = 0;
            for (size_t c = 0; c < cases.count; c++)
                found += !strcmp(cases.items[c].kind_name, kinds[k]->name);
            assert_int_not_equal(found, 0);
        }
        cases_free(&cases);
    }
}

static bool has_case(const struct cases *cases, const struct kind *kind, hm_method method,
                     bool index)
{
    for (const struct bench_case *work = cases->items; work < cases->items + cases->count; work++)
        if (case_kind(work) == kind && work->phase == PHASE_RUN && work->queries > 1 &&
            (hm_method)work->method == method && case_is_indexed(work) == index)
            return true;
    return false;
}

TEST(the_suite_ci_has_every_method_with_and_without_the_index)
{
    struct cases cases = cases_of_suite("ci");
    const char *lacking = "";
    for (size_t k = 0; k < kind_count; k++) {
        const struct kind *kind = kinds[k];
        for (int method = 0; method_name(method); method++)
            for (int index = 0; index <= !!(kind->needs & NEEDS_INDEX); index++)
                if (kind_method(kind, (hm_method)method) &&
                    !has_case(&cases, kind, (hm_method)method, index))
                    lacking = internf("%s %s/%s/shape:%s/index:%s", lacking, kind->name,
                                      method_name(method), kind_shape(kind), index ? "on" : "off");
    }
    assert_string_equal(lacking, "");
    cases_free(&cases);
}

TEST(a_case_survives_its_json_form)
{
    struct cases cases = cases_of_suite("full");
    struct bench_case awkward = case_of("{'kind': 'ray', 'seed': '18446744073709551615',"
                                        " 'reach': 0.30000000000000004, 'max-error': '0.1m'}");
    cases_add(&cases, &awkward);
    for (size_t k = 0; k < cases.count; k++) {
        struct error error;
        struct bench_case again;
        json_t *form = case_json(&cases.items[k]);
        assert_true(case_from_json(form, &again, &error));
        assert_string_equal(case_key(&again, ~0u), case_key(&cases.items[k], ~0u));
        json_decref(form);
    }
    cases_free(&cases);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_never_change),
        cmocka_unit_test(what_plays_no_part_is_not_in_the_name),
        cmocka_unit_test(a_grid_gives_each_sensible_combination_once),
        cmocka_unit_test(given_lengths_are_metres_and_defaults_stay_pixels),
        cmocka_unit_test(a_bad_grid_is_explained),
        cmocka_unit_test(the_built_in_suites_cover_every_kind),
        cmocka_unit_test(the_suite_ci_has_every_method_with_and_without_the_index),
        cmocka_unit_test(a_case_survives_its_json_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
