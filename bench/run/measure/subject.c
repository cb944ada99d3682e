#include "run/measure/subject.h"

#include <sys/resource.h>
#include <unistd.h>

#include "support/clock.h"
#include "support/statistics.h"

void laboratory_clear(struct laboratory *laboratory)
{
    truth_free(&laboratory->truth);
    input_cache_clear(&laboratory->cache);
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

static bool has_aid(const struct bench_case *work)
{
    return work->plugin || case_is_indexed(work) || case_uses(work, SETTING_TARGET);
}

bool subject_possible(const struct bench_case *work)
{
    if (work->phase == PHASE_REPAIR)
        return case_is_indexed(work);
    return (work->phase != PHASE_BUILD || has_aid(work)) &&
           (!work->plugin || solver_supports(work));
}

/* The median of three builds, or one if it is slow enough to be steady. */
static bool time_index(struct solver *solver, struct result *result, struct error *error)
{
    double seconds[3];
    size_t count = 0;
    do {
        double start = clock_seconds();
        if (!solver_rebuild(solver, error))
            return false;
        seconds[count++] = clock_seconds() - start;
    } while (count < COUNT_OF(seconds) && seconds[0] < 0.02);
    result->index_seconds = median_of(seconds, count);
    result->index_bytes = (double)engine_aid_memory(solver->engine, solver->state);
    return true;
}

static bool examine(struct subject *subject, struct error *error)
{
    struct laboratory *laboratory = subject->laboratory;
    struct result *result = &subject->result;
    struct trial *trial = &subject->trial;
    struct solver *solver = &trial->solver;
    *result = result_start(&result->work);
    if (!trial_open(trial, &result->work, &laboratory->cache, error))
        return false;
    result->backend = intern(solver_name(solver));
    result->rows = (double)trial->workload->batch_size;
    result->prepare_seconds = solver->prepare_seconds;
    if (solver->map)
        result_set_map(result, solver->map);
    if (!score_trial(trial, &laboratory->cache, &laboratory->truth, result, error))
        return false;
    result->bytes = (double)solver_memory(solver);
    return !case_is_indexed(&result->work) || time_index(solver, result, error);
}

bool subject_begin(struct subject *subject, struct error *error)
{
    if (subject->open)
        return trial_wake(&subject->trial, error);
    if (!examine(subject, error)) {
        trial_close(&subject->trial);
        return false;
    }
    size_t memory = solver_memory(&subject->trial.solver);
    subject->open = true;
    subject->sleeps = subject->laboratory->memory + memory > memory_allowance();
    subject->memory = subject->sleeps ? 0 : memory;
    subject->laboratory->memory += subject->memory;
    return true;
}

void subject_end(struct subject *subject)
{
    if (subject->open && subject->sleeps)
        trial_sleep(&subject->trial);
}

void subject_close(struct subject *subject)
{
    if (!subject->open)
        return;
    trial_close(&subject->trial);
    subject->laboratory->memory -= subject->memory;
    subject->open = false;
}
