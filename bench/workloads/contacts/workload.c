/* Contacts' settings, metrics and judge. */
#include "workloads/common/generate.h"
#include "workloads/common/rounding.h"
#include "workloads/common/truth.h"
#include "workloads/contacts/contacts.h"

#define LIST_ROWS_CHECKED 16384

static double wrong_pairs(const struct result *row)
{
    const struct score *score = result_score(row);
    return (score->figures[MISSED_PAIRS] + score->figures[FALSE_PAIRS]) /
           fmax(score->figures[TRUE_PAIRS], 1);
}

/* clang-format off */
static const struct metric metrics[] = {
    [TRUE_PAIRS] = {"true_hits", .unit = UNIT_COUNT},
    [MISSED_PAIRS] = {"missed", UNIT_COUNT, LOWER_IS_BETTER, GATED_IF_ANSWERS_DIFFER, .of = &metrics[TRUE_PAIRS],
                .title = "missed pairs", .heading = "missed", .rate_heading = "of {} hits"},
    [FALSE_PAIRS] = {"false_hits", UNIT_COUNT, LOWER_IS_BETTER, GATED_IF_ANSWERS_DIFFER,
                    .title = "false pairs", .heading = "false hits", .only_if_any = true},
    [WRONG_PAIRS] = {NULL, UNIT_SHARE, LOWER_IS_BETTER, .derive = wrong_pairs, .title = "missed and false pairs"},
};

static const struct setting_use settings[] = {
    {&method_setting, NULL},
    {&queries_setting, draws_rows},
    {&batches_setting, draws_rows},
    {&input_setting, NULL},
    {&radius_setting, needs_radii},
    {OWN(SETTING("coverage", FIELD_REAL, coverage, "PERCENT", "how much of their field contacts' circles cover", SIZES_SETTINGS, PART_ROWS),
         LIMITS(0.001, 10000), .usual = "10"), draws_rows},
    {&seed_setting, draws_rows},
    {0},
};
/* clang-format on */

static const struct metric *ranking(const struct result *row)
{
    (void)row;
    return &metrics[WRONG_PAIRS];
}

static bool make_rows(struct row_set *set, const struct bench_case *work, struct input_cache *cache,
                      struct error *error)
{
    const struct map *map;
    size_t batches = (size_t)work->queries * LIST_FRAMES <= BATCH_MAX_ROWS / 4 ? LIST_FRAMES : 1;
    return input_cache_map(cache, work, &map, error) &&
           read_or_generate(set, work, map, batches, error);
}

/* Each batch is a scene of its own, of which a smaller one takes the first rows. */
static void resize(struct trial *trial)
{
    trial->stride = trial->rows->batch_size;
    trial->cycle = trial->rows->batch_count;
}

/* Whether the rounding rule lets a pair be listed, or left out. */
static bool pair_may_be(bool listed, const struct batch *rows, const struct batch *list, size_t k)
{
    float a[KIND_MAX_INPUTS], b[KIND_MAX_INPUTS];
    size_t i = (size_t)batch_answer(list, 0, k), j = (size_t)batch_answer(list, 1, k);
    bool repeated = k > 0 && batch_answer(list, 0, k - 1) == (double)i &&
                    batch_answer(list, 1, k - 1) == (double)j;
    if (i >= j || j >= rows->count || repeated)
        return false;
    batch_row(rows, i, a);
    batch_row(rows, j, b);
    return circle_pair_may_be(listed, a, b);
}

/* Below 0 if the pair of `got` comes first. A list that has ended comes last. */
static double pair_order(const struct batch *got, size_t g, const struct batch *exact, size_t e)
{
    if (g == got->answer_count || e == exact->answer_count)
        return g == got->answer_count ? 1 : -1;
    double order = batch_answer(got, 0, g) - batch_answer(exact, 0, e);
    return order != 0 ? order : batch_answer(got, 1, g) - batch_answer(exact, 1, e);
}

void score_list(const struct batch *got, const struct batch *exact, struct score *score)
{
    score->queries = (double)got->count;
    score->figures[TRUE_PAIRS] = score->figures[MISSED_PAIRS] = score->figures[FALSE_PAIRS] = 0;
    for (size_t g = 0, e = 0; g < got->answer_count || e < exact->answer_count;) {
        double order = pair_order(got, g, exact, e);
        bool is_true = order >= 0 && batch_answer(exact, 1, e) < (double)got->count;
        score->figures[TRUE_PAIRS] += is_true;
        score->figures[MISSED_PAIRS] += is_true && order > 0 && !pair_may_be(false, got, exact, e);
        score->figures[FALSE_PAIRS] += order < 0 && !pair_may_be(true, got, got, g);
        g += order <= 0;
        e += order >= 0;
    }
}

/* A list is answered whole or not at all, so the check is on the pairs among its first rows. */
static bool check_list(struct truth *truth, struct trial *classic, double seconds,
                       struct error *error)
{
    struct batch view;
    struct score score = no_score();
    (void)seconds;
    truth->checked = (size_t)fmin(LIST_ROWS_CHECKED, (double)truth->answers.count);
    trial_set_batch_size(classic, truth->checked);
    if (!trial_answer(classic, &view, error) || !batch_sort_list(&view, error))
        return false;
    score_list(&view, &truth->answers, &score);
    if (score.figures[MISSED_PAIRS] + score.figures[FALSE_PAIRS] == 0)
        return true;
    trial_set_batch_size(classic, truth->checked = truth->answers.count);
    return truth_take(truth, classic, error);
}

static bool score(struct trial *trial, double seconds, struct error *error)
{
    struct result *result = &trial->result;
    const struct truth *truth = truth_find(&result->work, trial->cache, check_list, seconds, error);
    struct batch got;
    if (!truth || !trial_answer(trial, &got, error) || !batch_sort_list(&got, error))
        return false;
    result->checksum = batch_checksum(&got, 0);
    score_list(&got, &truth->answers, &result->score);
    truth_note_unchecked(truth, &result->score);
    return true;
}

const struct workload contacts_workload = {
    .settings = settings,
    METRICS(metrics),
    .make_rows = make_rows,
    .resize = resize,
    .step = trial_answer_next,
    .score = score,
    .checks = &contacts_checks,
    .ranking = ranking,
};
