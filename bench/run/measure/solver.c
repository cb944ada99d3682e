#include "run/measure/solver.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "kinds/common/generate.h"
#include "run/crowd.h"
#include "support/clock.h"

enum { SHARE_ROWS = 2048, MOST_SHARES_A_THREAD = 32 };

static bool check_lengths(const struct bench_case *work, double resolution, struct error *error)
{
    double step = length_pixels(work->step, resolution);
    double reach = length_pixels(work->reach, resolution);
    double directions = case_uses(work, SETTING_SAMPLES) ? work->samples : 1;
    if (!(step >= HM_MIN_STEP && step <= HM_MAX_COORDINATE))
        return fail(error, "--step is %g pixels; the limits are 1/64 and 2^24", step);
    if (!(reach <= HM_MAX_REACH && (float)reach > 0))
        return fail(error, "--reach is %g pixels; it must be above 0, up to the limit of %.0f",
                    reach, (double)HM_MAX_REACH);
    if (work->method == HM_METHOD_MARCH && directions * reach / step > HM_MAX_MARCH)
        return fail(error, "directions x reach / step is %.0f, above a march's limit of %d",
                    directions * reach / step, HM_MAX_MARCH);
    return true;
}

static const hm_plugin *find_engine(const struct bench_case *work, struct error *error)
{
    if (work->plugin)
        return plugin_load(work->plugin, error);
    return case_is_library(work) ? &library_engine : &classic_engine;
}

bool solver_check(const struct bench_case *work, struct error *error)
{
    if (!hm_backend_available(case_backend(work)))
        return fail(error,
                    "this CPU or build lacks the backend %s; `hitmask info` lists the others",
                    hm_backend_name(case_backend(work)));
    return find_engine(work, error) &&
           (work->step.metres || work->reach.metres || check_lengths(work, 0, error));
}

static hm_job make_job(const struct bench_case *work, double resolution)
{
    const struct kind *kind = case_kind(work);
    return (hm_job){.size = sizeof(hm_job),
                    .kind = kind->name,
                    .shape = kind->shape,
                    .outside = (hm_fill)work->outside,
                    .method = (hm_method)work->method,
                    .samples = work->samples,
                    .step = (float)length_pixels(work->step, resolution),
                    .reach = (float)length_pixels(work->reach, resolution),
                    .policy = (hm_policy)work->policy,
                    .cell = work->cell,
                    .directions = work->directions ? 8 : 4,
                    .corners = (hm_corners)work->corners,
                    .exclusive = work->exclusive,
                    .seed = work->seed,
                    .backend = case_backend(work),
                    .index = case_uses(work, SETTING_INDEX) && work->index};
}

bool solver_supports(const struct bench_case *work)
{
    static const int32_t corner = 0;
    struct error error;
    struct solver probe = {.work = *work, .engine = find_engine(work, &error)};
    probe.job = make_job(work, 1);
    probe.job.map = probe.job.sprite = generate_sprite();
    probe.job.targets = case_uses(work, SETTING_TARGET);
    probe.job.target_x = probe.job.target_y = &corner;
    if (probe.engine)
        solver_prepare(&probe, &error);
    solver_release(&probe);
    return !probe.unsupported;
}

static bool find_targets(struct solver *solver, const struct cell_map *cells, struct error *error)
{
    const char *cursor = solver->work.targets;
    size_t room = cursor ? strlen(cursor) : 1, *count = &solver->job.targets;
    int32_t *x = solver->targets = allocate(2 * room, sizeof *x), *y = x + room;
    solver->job.target_x = x;
    solver->job.target_y = y;
    if (!cursor) {
        *count = 1;
        return cell_map_find_centre(cells, x, y, error);
    }
    for (; field_next_cell(&cursor, &x[*count], &y[*count]); ++*count)
        if (!cell_map_check(cells, "the target", x[*count], y[*count], error))
            return false;
    return true;
}

static bool aim(struct solver *solver, struct error *error)
{
    struct cell_map cells;
    if (!cell_map_create(&cells, solver->map, solver->work.cell, error))
        return false;
    bool found = find_targets(solver, &cells, error);
    cell_map_free(&cells);
    return found;
}

bool solver_open(struct solver *solver, const struct bench_case *work, struct input_cache *cache,
                 struct error *error)
{
    *solver = (struct solver){.work = *work};
    if (!solver_check(work, error) || !input_cache_map(cache, work, &solver->map, error))
        return false;
    double resolution = solver->map ? solver->map->frame.resolution : 0;
    if (!check_lengths(work, resolution, error))
        return false;
    solver->engine = find_engine(work, error);
    solver->job = make_job(work, resolution);
    if (solver->map)
        solver->job.map = map_picture(solver->map);
    return (!case_uses(work, SETTING_SPRITE) ||
            input_cache_sprite(cache, work, &solver->job.sprite, error)) &&
           (!case_uses(work, SETTING_TARGET) || aim(solver, error)) &&
           solver_prepare(solver, error);
}

void solver_close(struct solver *solver)
{
    solver_release(solver);
    free(solver->targets);
    solver->targets = NULL;
}

const char *solver_name(const struct solver *solver)
{
    hm_backend backend = solver->job.backend;
    if (!case_is_library(&solver->work))
        return solver->engine->name;
    return hm_backend_name(backend == HM_BACKEND_AUTO ? hm_backend_best() : backend);
}

static bool accept(struct solver *solver, hm_status status, const char *verb, struct error *error)
{
    if (status == HM_OK || status == HM_INVALID_ROWS)
        return true;
    solver->unsupported = status == HM_UNSUPPORTED;
    return fail(error, "%s cannot %s %s: %s", solver_name(solver), verb, case_name(&solver->work),
                hm_status_text(status));
}

bool solver_prepare(struct solver *solver, struct error *error)
{
    if (solver->prepared)
        return true;
    solver->state = NULL;
    double start = clock_seconds();
    hm_status status = solver->engine->prepare(&solver->job, &solver->state);
    solver->prepare_seconds = clock_seconds() - start;
    return solver->prepared = accept(solver, status, "prepare", error);
}

void solver_release(struct solver *solver)
{
    if (solver->prepared && solver->engine->release)
        solver->engine->release(solver->state);
    solver->prepared = false;
}

bool solver_rebuild(struct solver *solver, struct error *error)
{
    hm_status status = engine_rebuild_aid(solver->engine, &solver->job, &solver->state);
    solver->prepared = status == HM_OK || solver->state;
    return accept(solver, status, "build", error);
}

size_t solver_memory(const struct solver *solver)
{
    return solver->prepared && solver->engine->memory ? solver->engine->memory(solver->state) : 0;
}

/* More shares than threads, so that a core that runs slowly does not hold the others up. */
size_t solver_shares(const struct solver *solver, size_t rows)
{
    size_t threads = (size_t)solver->work.threads;
    if (threads == 1 || solver->work.exclusive || case_kind(&solver->work)->result == RESULT_LIST)
        return 1;
    size_t each = rows / (threads * SHARE_ROWS);
    return threads * (each < 1 ? 1 : each > MOST_SHARES_A_THREAD ? MOST_SHARES_A_THREAD : each);
}

/* Shares are cut at multiples of 64 rows, so that threads do not write the same cache lines. */
static hm_batch cut_share(const struct batch *batch, const struct call *call, size_t share,
                          size_t shares)
{
    size_t size = shares == 1 ? call->count : (call->count + 64 * shares - 1) / (64 * shares) * 64;
    size_t first = share * size < call->count ? share * size : call->count;
    size_t count = first + size < call->count ? size : call->count - first;
    hm_batch slice = batch_slice(batch, call->first + first, count);
    slice.first = first;
    slice.first_tick = call->first_tick;
    slice.ticks = call->ticks;
    slice.arranged = call->arranged ? call->arranged[share] : NULL;
    return slice;
}

void *solver_arrange(const struct solver *solver, const struct batch *batch, struct call call,
                     size_t share)
{
    hm_batch slice = cut_share(batch, &call, share, solver_shares(solver, call.count));
    return solver->engine->arrange && slice.count ? solver->engine->arrange(solver->state, &slice)
                                                  : NULL;
}

static hm_status answer_on_threads(const struct solver *solver, const struct batch *batch,
                                   const struct call *call, size_t shares)
{
    int worst = HM_OK;
    /* OpenMP's own dynamic schedule may allocate, which a frame of `stress` must not. */
    atomic_size_t next = 0;
#pragma omp parallel num_threads(solver->work.threads) reduction(max : worst)
    for (size_t share = next++; share < shares; share = next++) {
        hm_batch slice = cut_share(batch, call, share, shares);
        int status = slice.count ? (int)solver->engine->run(solver->state, &slice) : HM_OK;
        worst = status > worst ? status : worst;
    }
    return (hm_status)worst;
}

static bool answer_list(struct solver *solver, struct batch *batch, const struct call *call,
                        struct error *error)
{
    for (;;) {
        hm_batch slice = cut_share(batch, call, 0, 1);
        hm_status status = solver->engine->run(solver->state, &slice);
        if (slice.found <= slice.capacity) {
            batch->answer_count = (size_t)slice.found;
            return accept(solver, status, "answer", error);
        }
        if (!batch_reserve_list(batch, slice.found, error))
            return false;
    }
}

bool solver_answer(struct solver *solver, struct batch *batch, struct call call,
                   struct error *error)
{
    if (batch->kind->result == RESULT_LIST)
        return answer_list(solver, batch, &call, error);
    size_t shares = solver_shares(solver, call.count);
    if (shares > 1)
        return accept(solver, answer_on_threads(solver, batch, &call, shares), "answer", error);
    hm_batch slice = cut_share(batch, &call, 0, 1);
    return accept(solver, solver->engine->run(solver->state, &slice), "answer", error);
}
