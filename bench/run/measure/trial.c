#include "run/measure/trial.h"

#include <stdlib.h>

#include "run/crowd.h"
#include "run/measure/crater.h"

static bool is_crowd(const struct trial *trial)
{
    return trial->workload->rows.kind->result == RESULT_STATE;
}

static struct call batch_call(const struct trial *trial, size_t batch)
{
    size_t size = trial->workload->batch_size;
    return (struct call){.first = batch * size, .count = size};
}

static size_t share_count(const struct trial *trial)
{
    return solver_shares(&trial->solver, trial->workload->batch_size);
}

static size_t arranged_count(const struct trial *trial)
{
    return trial->cycle * share_count(trial);
}

static void arrange(struct trial *trial)
{
    if (trial->arranged || !trial->solver.engine->arrange || is_crowd(trial))
        return;
    size_t shares = share_count(trial);
    trial->arranged = allocate(arranged_count(trial), sizeof *trial->arranged);
    for (size_t k = 0; k < arranged_count(trial); k++)
        trial->arranged[k] = solver_arrange(&trial->solver, &trial->workload->rows,
                                            batch_call(trial, k / shares), k % shares);
}

static void free_arranged(struct trial *trial)
{
    for (size_t k = 0; trial->arranged && k < arranged_count(trial); k++)
        free(trial->arranged[k]);
    free(trial->arranged);
    trial->arranged = NULL;
}

bool trial_open(struct trial *trial, const struct bench_case *work, struct input_cache *cache,
                struct error *error)
{
    *trial = (struct trial){.workload = input_cache_workload(cache, work, error)};
    if (!trial->workload || !solver_open(&trial->solver, work, cache, error))
        return false;
    const struct batch *rows = &trial->workload->rows;
    if (is_crowd(trial)) {
        trial->cycle = work->ticks ? (size_t)((CROWD_ROUND - 1) / work->ticks + 1) : 1;
        return batch_create(&trial->crowd, rows->kind, rows->count, error);
    }
    trial->cycle = trial->workload->batch_count;
    arrange(trial);
    return true;
}

void trial_close(struct trial *trial)
{
    free_arranged(trial);
    solver_close(&trial->solver);
    batch_free(&trial->crowd);
}

void trial_sleep(struct trial *trial)
{
    free_arranged(trial);
    solver_release(&trial->solver);
}

bool trial_wake(struct trial *trial, struct error *error)
{
    if (!solver_prepare(&trial->solver, error))
        return false;
    arrange(trial);
    return true;
}

static bool move_crowd(struct trial *trial, uint64_t first_tick, uint32_t ticks,
                       struct error *error)
{
    if (first_tick == 0)
        crowd_copy(&trial->crowd, &trial->workload->rows);
    struct call call = {.count = trial->crowd.count, .first_tick = first_tick, .ticks = ticks};
    return !ticks || solver_answer(&trial->solver, &trial->crowd, call, error);
}

static bool answer_next(struct trial *trial, struct error *error)
{
    size_t number = trial->next;
    trial->next = number + 1 < trial->cycle ? number + 1 : 0;
    if (is_crowd(trial)) {
        uint32_t ticks = (uint32_t)trial->solver.work.ticks;
        return move_crowd(trial, number * ticks, ticks, error);
    }
    struct call call = batch_call(trial, number);
    if (trial->arranged)
        call.arranged = &trial->arranged[number * share_count(trial)];
    return solver_answer(&trial->solver, &trial->workload->rows, call, error);
}

static bool rebuild(struct trial *trial, struct error *error)
{
    return solver_rebuild(&trial->solver, error);
}

static bool dig_next(struct trial *trial, struct error *error)
{
    const struct batch *rows = &trial->workload->rows;
    size_t row = trial->next % rows->count;
    trial->next = row + 1;
    return crater_dig_and_mend(&trial->solver, rows->input[0][row], rows->input[1][row], error);
}

bool trial_run(struct trial *trial, uint64_t calls, struct error *error)
{
    static bool (*const phases[])(struct trial *, struct error *) = {
        [PHASE_RUN] = answer_next, [PHASE_BUILD] = rebuild, [PHASE_REPAIR] = dig_next};
    for (uint64_t call = 0; call < calls; call++)
        if (!phases[trial->solver.work.phase](trial, error))
            return false;
    return true;
}

double trial_items(const struct trial *trial)
{
    const struct bench_case *work = &trial->solver.work;
    if (work->phase != PHASE_RUN)
        return work->phase == PHASE_REPAIR ? CRATER_EDITS : 1;
    return (double)trial->workload->batch_size * (is_crowd(trial) && work->ticks ? work->ticks : 1);
}

bool trial_answer(struct trial *trial, struct batch *answers, struct error *error)
{
    trial->next = 0;
    if (!answer_next(trial, error))
        return false;
    *answers = is_crowd(trial) ? trial->crowd : trial->workload->rows;
    answers->count = trial->workload->batch_size;
    return true;
}

bool trial_checksum(struct trial *trial, uint64_t *checksum, struct error *error)
{
    struct batch answers;
    if (!trial_answer(trial, &answers, error))
        return false;
    *checksum = batch_checksum(&answers, 0);
    return true;
}

bool trial_walk(struct trial *trial, uint64_t ticks,
                bool (*see)(void *context, uint64_t tick, const struct batch *crowd), void *context,
                struct error *error)
{
    trial->next = 0;
    crowd_copy(&trial->crowd, &trial->workload->rows);
    for (uint64_t tick = 0; see(context, tick, &trial->crowd) && tick < ticks; tick++)
        if (!move_crowd(trial, tick, 1, error))
            return false;
    return true;
}
