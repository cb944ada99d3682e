#include "run/replay.h"

#include <string.h>
#include <sys/stat.h>

#include "run/measure/score.h"
#include "run/measure/trial.h"
#include "run/measure/truth.h"

enum { MOST_MARKS = 400, VISITS_SIDE = 360 };

/* A name that is no file passes: it is a built-in map, or its reader will say what is wrong. */
static bool can_read_again(const char *path, struct error *error)
{
    struct stat file;
    if (path && !strcmp(path, "-"))
        return fail(error, "standard input cannot be read again");
    if (path && !stat(path, &file) && !S_ISREG(file.st_mode))
        return fail(error, "%s is not a plain file, so it cannot be read again", path);
    return true;
}

static const struct map *replay_map(const struct result *row, struct input_cache *cache,
                                    struct error *error)
{
    const struct map *map;
    warnings_mute(true);
    bool read =
        can_read_again(row->work.map, error) && input_cache_map(cache, &row->work, &map, error);
    warnings_mute(false);
    if (!read)
        return NULL;
    if (!map || !row->map_crc32) {
        error_set(error, "the results have no record of it");
        return NULL;
    }
    struct result now = *row;
    result_set_map(&now, map);
    if (now.map_crc32 == row->map_crc32 && now.map_width == row->map_width)
        return map;
    error_set(error,
              "%s has changed since it was measured (%.0f x %.0f with CRC %s then, "
              "%.0f x %.0f with CRC %s now)",
              row->work.map, row->map_width, row->map_height, row->map_crc32, now.map_width,
              now.map_height, now.map_crc32);
    return NULL;
}

/* The case, with an engine that every machine has and that needs nothing built. */
static struct bench_case on_plain_library(struct bench_case work)
{
    work.plugin = NULL;
    work.recorded = false;
    work.backend = default_case.backend;
    work.index = false;
    work.threads = 1;
    return work;
}

/* Other queries may well get the same answers, above all where those are hits. */
static bool has_worst_query(const struct trial *trial, const struct worst *worst)
{
    const struct batch *rows = &trial->workload->rows;
    bool same = worst->row >= 0 && worst->row < (double)rows->count;
    for (size_t c = 0; same && c < rows->kind->input_count; c++)
        same = rows->input[c][(size_t)worst->row] == worst->inputs[c];
    return same || !worst->found;
}

/* Opens a trial that gives the row's answers on this machine. Close it even if this fails. */
static bool replay_open(struct trial *trial, const struct result *row, struct input_cache *cache,
                        struct error *error)
{
    *trial = (struct trial){0};
    if (row->work.plugin)
        return fail(error, "a report does not run plug-ins");
    /* The library gives the same bits however it is run; the classic loops round their own way. */
    struct bench_case work = case_is_library(&row->work) ? on_plain_library(row->work) : row->work;
    uint64_t checksum;
    if (!can_read_again(work.input, error) || !can_read_again(work.sprite, error) ||
        !trial_open(trial, &work, cache, error))
        return false;
    if (row->cut_short)
        trial_set_batch_size(trial, (size_t)fmax(1, fmin(row->rows, (double)trial->batch_size)));
    if (!trial_checksum(trial, &checksum, error))
        return false;
    if (checksum == row->checksum && has_worst_query(trial, &row->score.worst))
        return true;
    return fail(error, "%s no longer gives the answers that were measured",
                work.input ? work.input : "this hitmask");
}

static bool is_wrong(const struct result *row, const struct scoring *scoring,
                     const struct batch *got, const struct batch *exact, size_t place)
{
    double answer = batch_answer(got, 0, place), truth = batch_answer(exact, 0, place);
    if (row->work.method == HM_METHOD_EXACT && answer_is_right(scoring, got, got, exact, place))
        return false;
    if (result_is_about_tunnels(row))
        return answer_tunnels(scoring, got, exact, place);
    if (counts_hits(row))
        return row->work.method == HM_METHOD_EXACT || (answer != 0) != (truth != 0);
    return got->kind->answer_count > 1 || !(fabs(answer - truth) <= result_error_limit(row));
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

static bool find_wrong_answers(struct illustration *illustration, struct trial *trial,
                               struct error *error)
{
    const struct result *row = illustration->row;
    if (row->extended.queries >= 1 && row->extended.queries <= BATCH_MAX_ROWS &&
        !reopen_on_scored_rows(trial, row, error))
        return false;
    const struct truth *truth =
        truth_find(&trial->result.work, trial->cache, BRIEF_CHECK_SECONDS, error);
    struct batch got;
    if (!truth || !trial_answer(trial, &got, error))
        return false;
    const struct batch *exact = &truth->answers;
    const struct scoring scoring = {&trial->session.job, .terrain = &truth->terrain};
    size_t *total = &illustration->wrong.total, width = batch_width(&got);
    for (size_t k = 0; k < batch_answers(&got); k++)
        *total += is_wrong(row, &scoring, &got, exact, k);
    for (size_t k = 0, seen = 0; k < batch_answers(&got); k++) {
        struct wrong_answer wrong = {got.input[0][k / width], got.input[1][k / width],
                                     batch_answer(&got, 0, k), batch_answer(exact, 0, k)};
        if (is_wrong(row, &scoring, &got, exact, k) &&
            seen++ * MOST_MARKS >= illustration->wrong.count * *total)
            APPEND(&illustration->wrong, wrong);
    }
    return true;
}

static bool count_visits(void *visits, uint64_t tick, const struct batch *crowd)
{
    const int32_t *x = crowd->answer[0], *y = crowd->answer[1];
    (void)tick;
    for (size_t agent = 0; agent < crowd->count; agent++) {
        uint8_t *dot = raster_at(visits, x[agent], y[agent]);
        if (dot && *dot < UINT8_MAX)
            ++*dot;
    }
    return true;
}

static bool follow_agents(struct illustration *illustration, struct trial *trial,
                          struct error *error)
{
    hm_box cells = {0, 0, (int32_t)trial->workload->cells_wide,
                    (int32_t)trial->workload->cells_high};
    illustration->visits = raster_create(cells, VISITS_SIDE);
    return trial_walk(trial, CROWD_ROUND, count_visits, &illustration->visits, error);
}

/* It needs only the stored query, so it is drawn even for a plug-in's row. */
static void sketch_worst(struct illustration *illustration, const struct map *map)
{
    const struct result *row = illustration->row;
    const struct worst *worst = &result_score(row)->worst;
    const struct kind *kind = case_kind(&row->work);
    struct bench_case work = on_plain_library(row->work);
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

static void illustrate(struct illustration *illustration, struct input_cache *cache)
{
    const struct result *row = illustration->row;
    struct error error;
    const struct map *map = replay_map(row, cache, &error);
    if (!map) {
        illustration->no_map = intern(error.message);
        return;
    }
    illustration->map =
        (struct map){.width = map->width, map->height, .crc32 = map->crc32, .frame = map->frame};
    illustration->walls = raster_of_walls(map, (hm_box){0, 0, map->width, map->height});
    sketch_worst(illustration, map);
    struct trial trial;
    bool agents = case_kind(&row->work)->result == RESULT_STATE;
    if (!replay_open(&trial, row, cache, &error) ||
        !(agents ? follow_agents : find_wrong_answers)(illustration, &trial, &error))
        illustration->not_replayed = intern(error.message);
    trial_close(&trial);
}

void replay_illustrations(struct illustrations *illustrations)
{
    struct input_cache cache = {0};
    for (size_t k = 0; k < illustrations->count; k++) {
        if (k &&
            illustrations->items[k].row->map_crc32 != illustrations->items[k - 1].row->map_crc32)
            input_cache_clear(&cache);
        illustrate(&illustrations->items[k], &cache);
    }
    input_cache_clear(&cache);
}
