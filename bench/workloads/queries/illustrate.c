/* Marks on the map the queries that a row gets wrong, and sketches the worst of them. */
#include "support/words.h"
#include "workloads/queries/sample.h"

#define MOST_MARKS 400
#define CHECK_SECONDS 0.1

static bool is_about_tunnels(const struct result *row)
{
    return result_main_metric(row) == &query_metrics[TUNNELLED];
}

static double error_limit(const struct result *row)
{
    return budget_limit(&query_metrics[LENGTH_ERROR], row);
}

static const char *fault_tip(const struct result *row, const struct map *map,
                             const struct claim *claim)
{
    static const struct column position[] = {POSITION("x", "y")};
    double at[] = {claim->row[0], claim->row[1]};
    if (row->work.units == UNITS_WORLD || map_is_shifted(map))
        frame_convert_row(&map->frame, TO_WORLD, position, 2, NAN, at);
    const char *place = textf("at (%.2f, %.2f) %s", at[0], at[1], result_unit(row));
    if (!counts_hits(row) && !column_is_length(&claim->kind->answers[0]))
        return textf("a wrong answer\n%s", place);
    if (counts_hits(row))
        return textf("%s\n%s", claim->classic[0] != 0 ? "a missed collision" : "a false hit",
                     place);
    return textf("answers %s for %s\n%s", length_words(row, claim->answer[0]),
                 length_words(row, claim->classic[0]), place);
}

static void add_mark(struct illustration *illustration, struct claim claim)
{
    const struct result *row = illustration->row;
    bool hits = counts_hits(row);
    bool overlooks = hits ? claim.classic[0] != 0 : claim.answer[0] > claim.classic[0];
    struct mark mark = {overlooks ? MARK_OVERLOOKED : MARK_IMAGINED, claim_origin(&claim),
                        fault_tip(row, &illustration->map, &claim)};
    illustration->mark_names[mark.type] =
        overlooks ? (hits ? "missed" : "answer too long") : (hits ? "false hit" : "too short");
    APPEND(&illustration->marks, mark);
}

static bool is_wrong(const struct result *row, const struct scoring *scoring, size_t place)
{
    struct claim claim = claim_at(scoring, place);
    if (row->work.method == HM_METHOD_EXACT && answer_is_right(scoring, place))
        return false;
    if (is_about_tunnels(row))
        return claim.kind->tunnels(&claim);
    if (counts_hits(row))
        return row->work.method == HM_METHOD_EXACT ||
               (claim.answer[0] != 0) != (claim.classic[0] != 0);
    return claim.kind->answer_count > 1 ||
           !(fabs(claim.answer[0] - claim.classic[0]) <= error_limit(row));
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
    const struct scoring scoring = {&trial->session.job, &truth->terrain, &got,
                                    .exact = &truth->answers};
    size_t total = 0;
    for (size_t k = 0; k < batch_answers(&got); k++)
        total += is_wrong(row, &scoring, k);
    for (size_t k = 0, seen = 0; k < batch_answers(&got); k++)
        if (is_wrong(row, &scoring, k) && seen++ * MOST_MARKS >= illustration->marks.count * total)
            add_mark(illustration, claim_at(&scoring, k));
    illustration->caption = count_words(row, total, illustration->marks.count);
    return true;
}

/* Only the first exact answer is stored, so a kind that has more gets them from the classic loop. A
 * walk's depend on its platforms, which are read again. */
static bool complete_claim(struct claim *claim, struct session *classic,
                           const struct bench_case *work, struct input_cache *cache)
{
    struct error ignored;
    return claim->kind->answer_count == 1 ||
           (!(work->platforms && is_pipe(work->platforms)) &&
            case_workload(work)->complete_job(classic, work, cache, &ignored) &&
            session_prepare(classic, &ignored) && claim_ask_classic(claim, classic, &ignored));
}

/* It needs only the stored query, so it is drawn even for a plug-in's row. */
static void sketch_worst(struct illustration *illustration, const struct map *map,
                         struct claim claim)
{
    const struct result *row = illustration->sketch.row = illustration->row;
    const struct worst *worst = &result_score(row)->worst;
    const struct kind *kind = claim.kind;
    struct bench_case work = case_on_backend(row->work, BACKEND_CLASSIC);
    SCOPED(input_cache_clear) struct input_cache cache = {0};
    SCOPED(session_close) struct session session = {0};
    if (kind->sketch && worst->found &&
        case_make_session(&work, map, &session, &(struct error){""}) &&
        !kind_row_fault(kind, &session.job, claim.row) &&
        complete_claim(&claim, &session, &work, &cache)) {
        struct terrain terrain = terrain_of(session.job.map, session.job.outside);
        claim.job = &session.job;
        claim.terrain = &terrain;
        claim.part = (size_t)fmin(worst->part, (double)kind_width(kind, &session.job) - 1);
        kind->sketch(&claim, &illustration->sketch);
        illustration->sketch_walls = raster_of_walls(map, illustration->sketch.window);
    }
}

void query_illustrate(struct illustration *illustration, const struct map *map, struct trial *trial)
{
    const struct result *row = illustration->row;
    const struct worst *worst = &result_score(row)->worst;
    struct claim claim = {case_kind(&row->work), .answer = {worst->answer},
                          .classic = {worst->exact}};
    memcpy(claim.row, worst->inputs, sizeof claim.row);
    struct error error;
    sketch_worst(illustration, map, claim);
    if (trial && !mark_wrong_answers(illustration, trial, &error))
        illustration->not_replayed = intern(error.message);
    if (illustration->not_replayed)
        illustration->caption =
            textf("Only its worst query is marked: %s.", illustration->not_replayed);
    const char *tip = textf("The worst: %s", fault_tip(row, &illustration->map, &claim));
    illustration->mark_names[MARK_WORST] = "the worst query";
    APPEND(&illustration->marks, ((struct mark){MARK_WORST, claim_origin(&claim), tip}));
}
