/* Marks on the map the queries that a row gets wrong, and sketches the worst of them. */
#include "support/words.h"
#include "workloads/queries/sample.h"
#include "workloads/queries/sketch.h"

#define MOST_MARKS 400
#define CHECK_SECONDS 0.1

struct wrong_answer {
    double x, y, answer, exact;
};

static bool is_about_tunnels(const struct result *row)
{
    return result_main_metric(row) == &query_metrics[TUNNELLED];
}

static double error_limit(const struct result *row)
{
    return budget_limit(&query_metrics[LENGTH_ERROR], row);
}

static const char *fault_tip(const struct result *row, const struct map *map,
                             const struct wrong_answer *fault)
{
    static const struct column position[] = {POSITION("x", "y")};
    double at[] = {fault->x, fault->y};
    if (row->work.units == UNITS_WORLD || map_is_shifted(map))
        frame_convert_row(&map->frame, TO_WORLD, position, 2, NAN, at);
    const char *place = textf("at (%.2f, %.2f) %s", at[0], at[1], result_unit(row));
    if (!counts_hits(row) && !column_is_length(&case_kind(&row->work)->answers[0]))
        return textf("a wrong answer\n%s", place);
    if (counts_hits(row))
        return textf("%s\n%s", fault->exact != 0 ? "a missed collision" : "a false hit", place);
    return textf("answers %s for %s\n%s", length_words(row, fault->answer),
                 length_words(row, fault->exact), place);
}

static void add_mark(struct illustration *illustration, struct wrong_answer fault)
{
    const struct result *row = illustration->row;
    bool hits = counts_hits(row), overlooks = hits ? fault.exact != 0 : fault.answer > fault.exact;
    struct mark mark = {overlooks ? MARK_OVERLOOKED : MARK_IMAGINED,
                        {fault.x, fault.y},
                        fault_tip(row, &illustration->map, &fault)};
    illustration->mark_names[mark.type] =
        overlooks ? (hits ? "missed" : "answer too long") : (hits ? "false hit" : "too short");
    APPEND(&illustration->marks, mark);
}

static void mark_worst(struct illustration *illustration)
{
    const struct worst *worst = &result_score(illustration->row)->worst;
    struct wrong_answer fault = {worst->inputs[0], worst->inputs[1], worst->answer, worst->exact};
    const char *tip =
        textf("The worst: %s", fault_tip(illustration->row, &illustration->map, &fault));
    illustration->mark_names[MARK_WORST] = "the worst query";
    APPEND(&illustration->marks, ((struct mark){MARK_WORST, {fault.x, fault.y}, tip}));
}

static bool is_wrong(const struct result *row, const struct scoring *scoring,
                     const struct batch *got, const struct batch *exact, size_t place)
{
    double answer = batch_answer(got, 0, place), truth = batch_answer(exact, 0, place);
    if (row->work.method == HM_METHOD_EXACT && answer_is_right(scoring, got, got, exact, place))
        return false;
    if (is_about_tunnels(row))
        return answer_tunnels(scoring, got, exact, place);
    if (counts_hits(row))
        return row->work.method == HM_METHOD_EXACT || (answer != 0) != (truth != 0);
    return got->kind->answer_count > 1 || !(fabs(answer - truth) <= error_limit(row));
}

static bool reopen_on_scored_rows(struct trial *trial, const struct result *row,
                                  struct error *error)
{
    struct bench_case work = trial->result.work;
    struct input_cache *cache = trial->cache;
    work.queries = (int)row->extended.queries;
    work.batches = 1;
    trial_close(trial);
    return trial_open(trial, &work, cache, error);
}

static const char *count_words(const struct result *row, size_t total, size_t marked)
{
    const char *wrong = counts_hits(row) || case_kind(&row->work)->answer_count > 1 ? "wrongly"
                        : is_about_tunnels(row)
                            ? "from beyond the first wall"
                            : textf("more than %s off", length_words(row, error_limit(row)));
    return textf("It answers %s of %s %s %s%s.", spell_count((double)total),
                 spell_count(result_score(row)->answers),
                 case_kind(&row->work)->width ? "beams" : "queries", wrong,
                 marked < total ? textf("; %zu are marked", marked) : "");
}

/* Of very many, an even sample is marked. */
static bool mark_wrong_answers(struct illustration *illustration, struct trial *trial,
                               struct error *error)
{
    const struct result *row = illustration->row;
    if (row->extended.queries >= 1 && row->extended.queries <= BATCH_MAX_ROWS &&
        !reopen_on_scored_rows(trial, row, error))
        return false;
    const struct truth *truth =
        exact_answers(&trial->result.work, trial->cache, CHECK_SECONDS, error);
    struct batch got;
    if (!truth || !trial_answer(trial, &got, error))
        return false;
    if (case_is_users(&row->work))
        cap_at_reach(&got, &trial->session.job);
    const struct batch *exact = &truth->answers;
    const struct scoring scoring = {&trial->session.job, .terrain = &truth->terrain};
    size_t total = 0, width = batch_width(&got);
    for (size_t k = 0; k < batch_answers(&got); k++)
        total += is_wrong(row, &scoring, &got, exact, k);
    for (size_t k = 0, seen = 0; k < batch_answers(&got); k++)
        if (is_wrong(row, &scoring, &got, exact, k) &&
            seen++ * MOST_MARKS >= illustration->marks.count * total)
            add_mark(illustration,
                     (struct wrong_answer){got.input[0][k / width], got.input[1][k / width],
                                           batch_answer(&got, 0, k), batch_answer(exact, 0, k)});
    illustration->caption = count_words(row, total, illustration->marks.count);
    return true;
}

/* It needs only the stored query, so it is drawn even for a plug-in's row. */
static void sketch_worst(struct illustration *illustration, const struct map *map)
{
    const struct result *row = illustration->row;
    const struct worst *worst = &result_score(row)->worst;
    const struct kind *kind = case_kind(&row->work);
    struct bench_case work = case_on_backend(row->work, BACKEND_OF(HM_BACKEND_AUTO));
    struct session session = {0};
    if (kind->sketch && worst->found &&
        case_make_session(&work, map, &session, &(struct error){""}) &&
        !kind_row_fault(kind, &session.job, worst->inputs)) {
        struct terrain terrain = terrain_of(session.job.map, session.job.outside);
        size_t part = (size_t)fmin(worst->part, (double)kind_width(kind, &session.job) - 1);
        struct worst_query query = {
            kind,          &session.job, &terrain,         worst->inputs,        part,
            worst->answer, worst->exact, result_unit(row), result_length(row, 1)};
        kind->sketch(&query, &illustration->sketch);
        illustration->sketch_walls = raster_of_walls(map, illustration->sketch.window);
    }
    session_close(&session);
}

void query_illustrate(struct illustration *illustration, const struct map *map, struct trial *trial)
{
    struct error error;
    sketch_worst(illustration, map);
    if (trial && !mark_wrong_answers(illustration, trial, &error))
        illustration->not_replayed = intern(error.message);
    if (illustration->not_replayed)
        illustration->caption =
            textf("Only its worst query is marked: %s.", illustration->not_replayed);
    mark_worst(illustration);
}
