/* Crowds: their set-up, step and picture, and the workload that their parts make. */
#include <inttypes.h>
#include <stdlib.h>

#include "support/words.h"
#include "workloads/crowds/crowds.h"
#include "workloads/crowds/starts.h"

#define VISITS_SIDE 360 /* dots */

static void fill_job(hm_job *job, const struct bench_case *work, double resolution)
{
    job->policy = (hm_policy)work->policy;
    job->cell = work->cell;
    job->directions = work->directions ? 8 : 4;
    job->corners = (hm_corners)work->corners;
    job->exclusive = work->exclusive;
    job->clearance = (float)length_pixels(work->clearance, resolution);
    job->targets = job->policy == HM_POLICY_CHASE;
}

static bool add_targets(struct session *session, const struct bench_case *work,
                        struct input_cache *cache, struct error *error)
{
    if (!session->job.targets)
        return true;
    const struct cell_map *cells = cell_map_of(work, cache, error);
    struct targets targets = {0};
    bool found = cells && crowd_targets(work, cells, &targets, error);
    job_set_targets(&session->job, &targets);
    session->job_memory = targets.x;
    return found;
}

/* The rows are the agents' starts. */
static bool make_rows(struct row_set *set, const struct bench_case *work, struct input_cache *cache,
                      struct error *error)
{
    const struct cell_map *cells = cell_map_of(work, cache, error);
    return cells && crowd_place(work, cells, &set->rows, error);
}

/* Other trials share the starts, so the agents walk in a batch of the trial's own. */
static bool open_crowd(struct trial *trial, struct error *error)
{
    trial->batch = trial->own = allocate(1, sizeof *trial->batch);
    return batch_create(trial->batch, trial->rows->rows.kind, trial->rows->rows.count, error);
}

static void close_crowd(struct trial *trial)
{
    batch_free(trial->own);
    free(trial->own);
}

static void resize(struct trial *trial)
{
    int ticks = trial->result.work.ticks;
    trial->batch->count = trial->batch_size;
    trial->cycle = ticks ? (size_t)((CROWD_ROUND - 1) / ticks + 1) : 1;
    trial->items *= ticks ? ticks : 1;
    int scored_ticks = CROWD_ROUND + (trial->session.job.targets ? CROWD_HORIZON : 0);
    trial->calls_scored = (double)scored_ticks / (ticks ? ticks : CROWD_ROUND);
}

static bool move_crowd(struct trial *trial, uint64_t first_tick, uint32_t ticks,
                       struct error *error)
{
    if (first_tick == 0)
        batch_copy_answers(trial->batch, &trial->rows->rows);
    struct call call = {.count = trial->batch_size, .first_tick = first_tick, .ticks = ticks};
    return !ticks || session_answer(&trial->session, trial->batch, &call, error);
}

static bool step(struct trial *trial, struct error *error)
{
    size_t number = trial->next;
    uint32_t ticks = (uint32_t)trial->result.work.ticks;
    trial->next = number + 1 < trial->cycle ? number + 1 : 0;
    return move_crowd(trial, number * ticks, ticks, error);
}

bool crowd_go_to(struct trial *trial, uint64_t tick, struct error *error)
{
    trial->next = 0;
    return tick ? move_crowd(trial, tick - 1, 1, error) : move_crowd(trial, 0, 0, error);
}

static bool write_trace(struct trial *trial, FILE *file, struct error *error)
{
    const struct cell_map *cells = cell_map_of(&trial->result.work, trial->cache, error);
    const int32_t *x = trial->batch->answer[0], *y = trial->batch->answer[1];
    fputs("tick,agent,x,y\n", file);
    for (uint64_t tick = 0; tick <= (uint64_t)trial->result.work.ticks && !ferror(file); tick++) {
        if (!cells || !crowd_go_to(trial, tick, error))
            return false;
        for (size_t agent = 0; agent < trial->batch_size; agent++)
            fprintf(file, "%" PRIu64 ",%zu,%" PRId32 ",%" PRId32 "\n", tick, agent,
                    x[agent] + cells->left, y[agent] + cells->top);
    }
    return true;
}

static void illustrate(struct illustration *illustration, const struct map *map,
                       struct trial *trial)
{
    struct error error;
    const struct cell_map *cells =
        trial ? cell_map_of(&trial->result.work, trial->cache, &error) : NULL;
    (void)map;
    if (!cells)
        return;
    const int32_t *x = trial->batch->answer[0], *y = trial->batch->answer[1];
    illustration->cell = trial->result.work.cell;
    illustration->visits = raster_create(picture_box(cells->picture), VISITS_SIDE);
    for (uint64_t tick = 0; tick <= CROWD_ROUND; tick++) {
        if (!crowd_go_to(trial, tick, &error)) {
            illustration->not_replayed = intern(error.message);
            return;
        }
        for (size_t agent = 0; agent < trial->batch_size; agent++) {
            uint8_t *dot = raster_at(&illustration->visits, x[agent], y[agent]);
            if (dot && *dot < UINT8_MAX)
                ++*dot;
        }
    }
}

static const char *headline(const struct result *row)
{
    return textf("On %s, %s moves %s agents in %s a tick or less, with any policy measured.",
                 row->work.map, result_engine(row), spell_count(row->rows),
                 spell_seconds(row->ns * row->rows * 1e-9));
}

static const struct growth growth = {
    .size = &agents_setting,
    .series = &policy_setting,
    .facet = &directions_setting,
    .speed = &crowd_metrics[STEPS_PER_SECOND],
    .size_title = "Crowd size (agents)",
    .pictures_title = "Where agents went in 256 ticks",
    .pictures_note = "Walls are grey. Paths are blue, and stronger with more visits. What is "
                     "visited is a share of the free cells.",
    .headline = headline,
};

const struct workload crowds_workload = {
    .settings = crowd_settings,
    METRICS(crowd_metrics),
    .fill_job = fill_job,
    .complete_job = add_targets,
    .make_rows = make_rows,
    .open = open_crowd,
    .close = close_crowd,
    .resize = resize,
    .step = step,
    .write_trace = write_trace,
    .score = crowd_score,
    .checks = &crowd_checks,
    .growth = &growth,
    .illustrate = illustrate,
};
