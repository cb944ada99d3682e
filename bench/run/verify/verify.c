/* Deals the cases out to threads, and sums up. */
#include "run/verify/verify.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "run/verify/report.h"
#include "support/clock.h"
#include "support/progress.h"
#include "support/words.h"

#define ROW "%-12s %-7s %9s %13s %14s\n"
#define NO_CASE UINT64_MAX
#define PATIENCE 5000 /* cases that a plug-in may decline before it has taken any */

struct tally {
    uint64_t cases, queries, answers;
};

struct run {
    const struct verify_options *options;
    double start;
    pthread_mutex_t lock; /* of all that follows */
    uint64_t next, dealt;
    uint64_t failed; /* the first case that did, or NO_CASE */
    bool stopped, out_of_memory;
    struct tally total, *tallies; /* one for each of `kinds` */
};

struct worker {
    struct run *run;
    struct checker checker;
    pthread_t thread;
    bool is_caller;
};

static double larger_share(double share, double done, double limit)
{
    return limit > 0 && done / limit > share ? done / limit : share;
}

static double share_done(const struct run *run)
{
    const struct verify_options *options = run->options;
    double share = larger_share(0, (double)run->dealt, (double)options->cases);
    share = larger_share(share, (double)run->total.queries, (double)options->queries);
    return run->dealt ? larger_share(share, clock_seconds() - run->start, options->seconds) : 0;
}

/* The next case to check, or NO_CASE. Call it with the lock. */
static uint64_t deal(struct run *run, bool is_caller)
{
    const struct verify_options *options = run->options;
    double share = share_done(run);
    run->stopped |= share >= 1 || (run->dealt >= PATIENCE && !run->total.cases);
    if (run->stopped)
        return NO_CASE;
    if (is_caller)
        progress_show(share, "verifying");
    while (options->kind && strcmp(scenario_kind(run->next)->name, options->kind) != 0)
        run->next++;
    run->dealt++;
    return run->next++;
}

static void add(struct tally *tally, uint64_t queries, uint64_t answers)
{
    *tally = (struct tally){tally->cases + 1, tally->queries + queries, tally->answers + answers};
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct run *run = worker->run;
    pthread_mutex_lock(&run->lock);
    for (uint64_t number; (number = deal(run, worker->is_caller)) != NO_CASE;) {
        pthread_mutex_unlock(&run->lock);
        struct scenario scenario;
        enum check_result outcome = scenario_make(&scenario, run->options->seed, number)
                                        ? check_scenario(&worker->checker, &scenario)
                                        : CHECK_NO_MEMORY;
        scenario_free(&scenario);
        pthread_mutex_lock(&run->lock);
        if (outcome == CHECK_RIGHT) {
            add(&run->total, scenario.count, worker->checker.compared);
            add(&run->tallies[scenario.kind - kinds], scenario.count, worker->checker.compared);
        }
        if (outcome == CHECK_WRONG && number < run->failed)
            run->failed = number;
        run->out_of_memory |= outcome == CHECK_NO_MEMORY;
        run->stopped |= outcome == CHECK_WRONG || outcome == CHECK_NO_MEMORY;
    }
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

static void print_tally(const char *name, const char *shape, const struct tally *tally, FILE *out)
{
    fprintf(out, ROW, name, shape, spell_count((double)tally->cases),
            spell_count((double)tally->queries), spell_count((double)tally->answers));
}

static void print_summary(const struct run *run, const struct checker *checker, FILE *out)
{
    fprintf(out, ROW, "kind", "shape", "cases", "queries", "answers");
    for (size_t k = 0; k < kind_count; k++)
        if (run->tallies[k].cases)
            print_tally(kinds[k].name, kinds[k].shape, &run->tallies[k], out);
    print_tally("all", "", &run->total, out);
    fputs("\nPassed:", out);
    const char *separator = " ";
    for (size_t p = 0; p < checker->path_count; p++) {
        if (run->options->plugin || !checker->paths[p].index) {
            fprintf(out, "%s%s", separator, checker->paths[p].name);
            separator = ", ";
        }
    }
    fprintf(out, "%s. Seed %" PRIu64 ", cases %" PRIu64 " to %" PRIu64 ", %.1f s.\n",
            run->options->plugin ? "" : ", with and without an index", run->options->seed,
            run->options->first_case, run->next - 1, clock_seconds() - run->start);
}

/* The case is made again, since it depends only on its number. */
static bool print_failure(const struct run *run, struct checker *checker, FILE *out)
{
    struct scenario scenario;
    bool made = scenario_make(&scenario, run->options->seed, run->failed);
    if (made && check_scenario(checker, &scenario) == CHECK_WRONG)
        shrink_scenario(checker, &scenario);
    else if (made)
        wrong(checker, checker->paths, NO_ROW, "an answer was wrong once, and right the next time");
    if (made)
        report_failure(run->options, run->failed, &scenario, &checker->fault, out);
    scenario_free(&scenario);
    return made;
}

static enum verify_result run_workers(struct run *run, struct worker *workers, size_t count,
                                      FILE *out, struct error *error)
{
    size_t started = 1;
    while (started < count &&
           pthread_create(&workers[started].thread, NULL, work, &workers[started]) == 0)
        started++;
    work(workers);
    while (started > 1)
        pthread_join(workers[--started].thread, NULL);
    progress_clear();

    if (run->failed != NO_CASE && print_failure(run, &workers->checker, out))
        return VERIFY_FAILED;
    if (run->failed != NO_CASE || run->out_of_memory) {
        error_set(error, "out of memory");
    } else if (!run->total.cases) {
        error_set(error, "nothing was checked: %s supports none of the %" PRIu64 " cases",
                  workers->checker.paths[0].name, run->dealt);
    } else {
        print_summary(run, &workers->checker, out);
        return VERIFY_PASSED;
    }
    return VERIFY_NOT_RUN;
}

enum verify_result verify(const struct verify_options *options, FILE *out, struct error *error)
{
    if (options->kind && !kind_find(options->kind, NULL)) {
        error_set(error, "there is no kind \"%s\"", options->kind);
        return VERIFY_NOT_RUN;
    }
    size_t count = options->threads > 1 ? (size_t)options->threads : 1, made = 0;
    struct run run = {options, clock_seconds(), PTHREAD_MUTEX_INITIALIZER, options->first_case,
                      .failed = NO_CASE};
    run.tallies = calloc(kind_count, sizeof *run.tallies);
    struct worker *workers = calloc(count, sizeof *workers);
    bool ready = run.tallies && workers;
    for (; ready && made < count; made++) {
        workers[made] = (struct worker){&run, .is_caller = made == 0};
        ready = checker_create(&workers[made].checker, options->plugin);
    }
    enum verify_result result = VERIFY_NOT_RUN;
    if (ready) {
        guard_catch_crashes(true);
        result = run_workers(&run, workers, count, out, error);
        guard_catch_crashes(false);
    } else {
        error_set(error, "out of memory");
    }
    while (made > 0)
        checker_free(&workers[--made].checker);
    free(workers);
    free(run.tallies);
    return result;
}
