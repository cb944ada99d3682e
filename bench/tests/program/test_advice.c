/* Ranking and advice, on rows with chosen times and errors. */
#include <math.h>
#include <stdlib.h>

#include "unit.h"

#include "results/advice.h"
#include "results/rank.h"
#include "workloads/queries/queries.h"

static struct results results;
static struct advices advices;

static void start_run(const char *cpu)
{
    struct run run = run_here("hitmask sweep");
    run.cpu = intern(cpu);
    APPEND(&results.runs, run);
}

static int set_up(void **state)
{
    (void)state;
    start_run("first");
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    results = (struct results){0};
    return 0;
}

static struct result *add_row(const char *text, double ns)
{
    struct bench_case work = case_of(text);
    struct result row = result_start(&work);
    row.backend = "avx2";
    APPEND(&row.repetitions, ns);
    results_add(&results, &row, results.rows.count);
    return &results.rows.items[results.rows.count - 1];
}

static struct result *add_march(const char *map, int samples, double ns, double p99)
{
    struct result *row = add_row(internf("{'kind': 'distance', 'method': '%s', 'samples': %d,"
                                         " 'map': '%s', 'max-error': 1}",
                                         samples ? "march" : "exact", samples ? samples : 1, map),
                                 ns);
    row->score.figures[ERROR_P99] = p99;
    return row;
}

static struct score *add_ring(int samples, double missed, double hits)
{
    struct score *score =
        &add_row(
             internf("{'kind': 'circle', 'method': 'ring', 'samples': %d, 'max-miss': 1}", samples),
             samples)
             ->score;
    score->figures[MISSED] = missed;
    score->figures[TRUE_HITS] = hits;
    score->figures[FALSE_HITS] = score->figures[BEYOND_SAMPLING] = 0;
    return score;
}

static const struct advice *advise(size_t count)
{
    results_rank(&results);
    advices = results_advise(&results);
    assert_int_equal(advices.count, count);
    return advices.items;
}

TEST(the_cheapest_within_the_budget_is_chosen)
{
    add_march("a", 0, 10, 0);
    add_march("a", 8, 5, 3);
    add_march("a", 16, 20, 1);
    add_march("a", 32, 30, 0.5);
    add_march("a", 64, 40, 0.5);
    const struct advice *advice = advise(1);
    assert_int_equal(advice->cheapest.worst->work.method, HM_METHOD_EXACT);
    assert_int_equal(advice->cheapest_sampled.worst->work.samples, 16);
    const bool front[] = {1, 1, 0, 0, 0}, sampled_front[] = {0, 1, 1, 1, 0};
    for (size_t k = 0; k < 5; k++) {
        assert_int_equal(results.rows.items[k].on_front, front[k]);
        assert_int_equal(results.rows.items[k].on_sampled_front, sampled_front[k]);
    }
}

TEST(advice_holds_for_the_worst_map_and_names_it)
{
    add_march("open", 8, 5, 0.1);
    add_march("open", 32, 20, 0.1);
    add_march("cluttered", 8, 5, 2);
    add_march("cluttered", 32, 40, 0.9);
    const struct advice *advice = advise(1);
    assert_int_equal(advice->cheapest.worst->work.samples, 32);
    assert_true(advice->cheapest.ns == 30);
    assert_has(advice->sampled, "the worst map, cluttered");
}

TEST(a_miss_rate_is_judged_by_its_upper_bound)
{
    add_ring(8, 90, 10000); /* 0.9%, but up to 1.1% */
    add_ring(16, 70, 10000);
    assert_int_equal(advise(1)->cheapest.worst->work.samples, 16);
}

TEST(too_few_collisions_prove_nothing)
{
    add_ring(8, 0, 50);
    assert_false(advise(1)->met);
    assert_has(advices.items->verdict, "too few to be sure");
}

TEST(obstacles_inside_the_ring_are_named_as_the_cause)
{
    add_ring(8, 3000, 10000)->figures[BEYOND_SAMPLING] = 2000;
    assert_false(advise(1)->met);
    assert_has(advices.items->verdict, "in 20.0% of collisions the obstacle lies wholly inside");
}

TEST(calling_everything_a_hit_meets_no_budget)
{
    add_ring(8, 0, 10000)->figures[FALSE_HITS] = 5000;
    assert_false(advise(1)->met);
}

TEST(times_from_two_cpus_are_not_ranked_together)
{
    add_march("a", 16, 50, 0.5);
    start_run("second");
    add_march("a", 32, 1, 0.1);
    const struct advice *advice = advise(2);
    assert_int_equal(advice[0].cheapest.worst->work.samples, 16);
    assert_int_equal(advice[1].cheapest.worst->work.samples, 32);
    assert_has(advice[1].subject, "as timed on second");
    assert_true(results.rows.items[0].on_front);
}

static void add_sampled(const char *backend, int samples, double ns, double lookups)
{
    struct result *row =
        add_row(internf("{'kind': 'distance', 'method': 'march', 'samples': %d, 'backend': '%s'}",
                        samples, backend),
                ns);
    row->score.figures[ERROR_P99] = 0.5;
    row->score.figures[LOOKUPS] = lookups;
}

TEST(a_sampled_setting_is_ranked_by_a_loop_of_ones_own)
{
    add_row("{'kind': 'distance'}", 5)->score.figures[ERROR_P99] = 0;
    add_sampled("auto", 16, 30, 160);
    add_sampled("plain", 16, 200, 160);
    add_sampled("auto", 32, 20, 320);
    add_sampled("plain", 32, 400, 320);
    assert_has(advise(1)->sampled, "as march of 16 samples");
    assert_has(advices.items->sampled, "It takes 160 look-ups");
    assert_has(advices.items->verdict, "40x as fast");
}

/* The loop takes 100 ns warm and 200 cold. */
static const struct advice *against_exact(struct cache_times single, struct cache_times batch)
{
    results = (struct results){0};
    start_run("first");
    add_sampled("plain", 16, 100, 160);
    results.rows.items[0].cold_ns = 200;
    add_sampled("auto", 16, 1, 160);
    struct result *exact = add_row("{'kind': 'distance'}", batch.warm);
    exact->score.figures[ERROR_P99] = 0;
    exact->rows = 64;
    exact->cold_ns = batch.cold;
    exact->single_ns = single.warm;
    exact->cold_single_ns = single.cold;
    return advise(1);
}

TEST(the_verdict_sets_like_beside_like_and_makes_one_choice)
{
    const struct advice *advice =
        against_exact((struct cache_times){20, 50}, (struct cache_times){2, 4});
    assert_has(advice->verdict,
               "Switch to exact: it has no error, and is 4.0x as fast call for call, with cold");
    assert_ptr_equal(advice_choice(advice), &advice->exact);
    assert_has(advice->sampled, "Only where speed matters more than error");

    advice = against_exact((struct cache_times){300, 400}, (struct cache_times){2, 4});
    assert_has(advice->verdict, "if you can ask in batches: it is 50x as fast in batches of 64");
    assert_has(advice->verdict, "keep your loop: it is 2.0x as fast call for call");

    advice = against_exact((struct cache_times){300, 600}, (struct cache_times){200, 300});
    assert_has(advice->verdict, "Keep your loop: it is 3.0x as fast");
    assert_ptr_equal(advice_choice(advice), &advice->loop);
}

static struct score *add_plugin_ring(int samples, double missed)
{
    struct score *score = add_ring(samples, missed, 10000);
    struct result *row = &results.rows.items[results.rows.count - 1];
    row->work.plugin = intern("mine.so");
    row->name = case_name(&row->work);
    return score;
}

TEST(a_plug_in_that_fails_where_our_loop_passes_is_sent_to_verify)
{
    add_ring(16, 10, 10000);
    add_plugin_ring(16, 900);
    assert_has(advise(1)->verdict, "With ring of 16 samples our plain loop does, so correct yours");
    assert_has(advices.items->verdict, "hitmask verify --plugin mine.so");
}

TEST(a_plug_in_with_false_hits_is_not_told_to_sample_more)
{
    add_ring(32, 10, 10000);
    add_plugin_ring(16, 0)->figures[FALSE_HITS] = 5000;
    assert_has(advise(1)->verdict, "Correct its answers");
}

TEST(look_ups_settle_a_tie_in_time_and_nothing_else)
{
    add_sampled("plain", 32, 100, 320);
    add_sampled("plain", 24, 105, 240);
    add_sampled("plain", 16, 150, 160);
    assert_int_equal(advise(1)->cheapest_sampled.worst->work.samples, 24);
}

TEST(each_setting_has_its_own_worst_map)
{
    add_march("open", 8, 5, 9);
    add_march("open", 32, 20, 0.1);
    add_march("cluttered", 8, 5, 2);
    add_march("cluttered", 32, 40, 0.9);
    const struct setting_summary *summaries = advise(1)->settings.items;
    assert_string_equal(summaries[0].fastest.worst->work.map, "open");
    assert_string_equal(summaries[1].fastest.worst->work.map, "cluttered");
}

TEST(a_setting_that_lacks_a_map_meets_no_budget)
{
    add_march("open", 8, 5, 0.1);
    add_march("cluttered", 32, 40, 2);
    assert_false(advise(1)->met);
}

TEST(an_index_pays_back_its_build_time)
{
    add_row("{'kind': 'circle', 'index': false}", 30);
    add_row("{'kind': 'circle'}", 10)->index_seconds = 0.002;
    add_row("{'kind': 'ray', 'index': false}", 10);
    add_row("{'kind': 'ray'}", 11)->index_seconds = 0.002;
    advise(0);
    assert_true(isnan(results.rows.items[0].payback));
    assert_true(results.rows.items[1].payback == 100000);
    assert_true(isinf(results.rows.items[3].payback));
}

#define UNIT(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(the_cheapest_within_the_budget_is_chosen),
        UNIT(advice_holds_for_the_worst_map_and_names_it),
        UNIT(a_miss_rate_is_judged_by_its_upper_bound),
        UNIT(too_few_collisions_prove_nothing),
        UNIT(obstacles_inside_the_ring_are_named_as_the_cause),
        UNIT(calling_everything_a_hit_meets_no_budget),
        UNIT(times_from_two_cpus_are_not_ranked_together),
        UNIT(a_sampled_setting_is_ranked_by_a_loop_of_ones_own),
        UNIT(the_verdict_sets_like_beside_like_and_makes_one_choice),
        UNIT(a_plug_in_that_fails_where_our_loop_passes_is_sent_to_verify),
        UNIT(a_plug_in_with_false_hits_is_not_told_to_sample_more),
        UNIT(look_ups_settle_a_tie_in_time_and_nothing_else),
        UNIT(each_setting_has_its_own_worst_map),
        UNIT(a_setting_that_lacks_a_map_meets_no_budget),
        UNIT(an_index_pays_back_its_build_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
