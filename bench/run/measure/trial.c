#include "run/measure/trial.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "run/measure/library_calls.h"
#include "run/measure/upkeep.h"

#define EDITS_IN_A_REPAIR 2

static bool is_crowd(const struct trial *trial)
{
    return trial->workload->rows.kind->result == RESULT_STATE;
}

/* Each batch of a list is a scene of its own. Other rows follow on from each other. */
static size_t batch_stride(const struct trial *trial)
{
    return trial->workload->rows.kind->result == RESULT_LIST ? trial->workload->batch_size
                                                             : trial->batch_size;
}

static struct call batch_call(const struct trial *trial, size_t batch)
{
    return (struct call){.first = batch * batch_stride(trial), .count = trial->batch_size};
}

static size_t share_count(const struct trial *trial)
{
    return session_shares(&trial->session, trial->batch_size);
}

static size_t arranged_count(const struct trial *trial)
{
    return trial->cycle * share_count(trial);
}

static void arrange(struct trial *trial)
{
    if (trial->arranged || !trial->session.engine->arrange || is_crowd(trial))
        return;
    size_t shares = share_count(trial);
    trial->arranged = allocate(arranged_count(trial), sizeof *trial->arranged);
    for (size_t k = 0; k < arranged_count(trial); k++)
        trial->arranged[k] = session_arrange(&trial->session, &trial->workload->rows,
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
    const struct map *map;
    *trial = (struct trial){result_start(work), cache,
                            .workload = input_cache_workload(cache, work, error)};
    if (!trial->workload || !input_cache_map(cache, work, &map, error) ||
        !case_open_session(work, cache, &trial->session, error))
        return false;
    trial->result.backend = trial->session.name;
    trial->batch_size = trial->workload->batch_size;
    trial->result.rows = (double)trial->batch_size;
    trial->result.prepare_seconds = trial->session.prepare_seconds;
    if (map)
        result_set_map(&trial->result, map);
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
    session_close(&trial->session);
    batch_free(&trial->crowd);
    free(trial->scratch);
    trial->scratch = NULL;
    if (trial->kept_bytes)
        trial->cache->engine_bytes -= trial->kept_bytes;
    trial->kept_bytes = 0;
}

/* An eighth of the memory that the program may use, up to 1 GiB. */
static size_t memory_allowance(void)
{
    size_t eighth = (size_t)sysconf(_SC_PHYS_PAGES) / 8 * (size_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (!getrlimit(RLIMIT_AS, &limit) && limit.rlim_cur / 8 < eighth)
        eighth = limit.rlim_cur / 8;
    return eighth < (size_t)1 << 30 ? eighth : (size_t)1 << 30;
}

void trial_pause(struct trial *trial)
{
    size_t bytes = session_memory(&trial->session);
    size_t others = trial->cache->engine_bytes - trial->kept_bytes;
    bool fits = others + bytes <= memory_allowance();
    trial->kept_bytes = fits ? bytes : 0;
    trial->cache->engine_bytes = others + trial->kept_bytes;
    if (fits)
        return;
    free_arranged(trial);
    session_release(&trial->session);
}

bool trial_resume(struct trial *trial, struct error *error)
{
    if (!session_prepare(&trial->session, error))
        return false;
    arrange(trial);
    return true;
}

void trial_set_batch_size(struct trial *trial, size_t size)
{
    if (size == trial->batch_size)
        return;
    free_arranged(trial);
    trial->batch_size = size;
    trial->next = 0;
    if (is_crowd(trial))
        trial->crowd.count = size;
    else
        trial->cycle = trial->workload->rows.count / batch_stride(trial);
    arrange(trial);
}

bool trial_share(struct trial *trial, const struct trial *host, struct error *error)
{
    session_release(&trial->session);
    trial->session.job.shared = host->session.state;
    return session_prepare(&trial->session, error);
}

static bool move_crowd(struct trial *trial, uint64_t first_tick, uint32_t ticks,
                       struct error *error)
{
    if (first_tick == 0)
        batch_copy_answers(&trial->crowd, &trial->workload->rows);
    struct call call = {.count = trial->crowd.count, .first_tick = first_tick, .ticks = ticks};
    return !ticks || session_answer(&trial->session, &trial->crowd, &call, error);
}

static bool answer_next(struct trial *trial, struct error *error)
{
    size_t number = trial->next;
    trial->next = number + 1 < trial->cycle ? number + 1 : 0;
    if (is_crowd(trial)) {
        uint32_t ticks = (uint32_t)trial->result.work.ticks;
        return move_crowd(trial, number * ticks, ticks, error);
    }
    struct call call = batch_call(trial, number);
    if (trial->arranged)
        call.arranged = &trial->arranged[number * share_count(trial)];
    return session_answer(&trial->session, &trial->workload->rows, &call, error);
}

bool trial_run(struct trial *trial, uint64_t calls, struct error *error)
{
    static bool (*const phases[])(struct trial *, struct error *) = {
        [PHASE_RUN] = answer_next,      [PHASE_BUILD] = upkeep_build,
        [PHASE_REPAIR] = upkeep_repair, [PHASE_PREPARE] = upkeep_prepare,
        [PHASE_EDIT] = upkeep_edit,     [PHASE_FIELD] = call_field,
        [PHASE_FACES] = call_faces,     [PHASE_SINGLES] = call_singles,
        [PHASE_COPY] = call_copies,
    };
    for (uint64_t call = 0; call < calls; call++)
        if (!phases[trial->result.work.phase](trial, error))
            return false;
    return true;
}

double trial_items(const struct trial *trial)
{
    const struct bench_case *work = &trial->result.work;
    if (work->phase != PHASE_RUN && work->phase != PHASE_FACES && work->phase != PHASE_SINGLES)
        return work->phase == PHASE_REPAIR ? EDITS_IN_A_REPAIR : 1;
    return (double)trial->batch_size * (is_crowd(trial) && work->ticks ? work->ticks : 1);
}

bool trial_answer(struct trial *trial, struct batch *answers, struct error *error)
{
    trial->next = 0;
    if (!is_crowd(trial))
        batch_poison(&trial->workload->rows, trial->batch_size);
    if (!(trial->result.work.phase == PHASE_SINGLES ? call_singles : answer_next)(trial, error))
        return false;
    *answers = is_crowd(trial) ? trial->crowd : trial->workload->rows;
    answers->count = trial->batch_size;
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
    batch_copy_answers(&trial->crowd, &trial->workload->rows);
    for (uint64_t tick = 0; see(context, tick, &trial->crowd) && tick < ticks; tick++)
        if (!move_crowd(trial, tick, 1, error))
            return false;
    return true;
}
