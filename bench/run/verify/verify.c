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

struct verifier {
    const struct verify_options *options;
    double start;
    pthread_mutex_t lock; /* of all that follows */
    uint64_t next, dealt;
    uint64_t failed; /* the first case that did, or NO_CASE */
    bool stopped, out_of_memory;
    struct tally total, *tallies; /* one for each of `kinds` */
};

struct worker {
    struct verifier *verifier;
    struct checker checker;
    pthread_t thread;
    bool is_caller;
};

static double larger_share(double share, double done, double limit)
{
    return limit > 0 && done / limit > share ? done / limit : share;
}

static double share_done(const struct verifier *verifier)
{
    const struct verify_options *options = verifier->options;
    double share = larger_share(0, (double)verifier->dealt, (double)options->cases);
    share = larger_share(share, (double)verifier->total.queries, (double)options->queries);
    return verifier->dealt
               ? larger_share(share, clock_seconds() - verifier->start, options->seconds)
               : 0;
}

/* The next case to check, or NO_CASE. Call it with the lock. */
static uint64_t deal(struct verifier *verifier, bool is_caller)
{
    const struct verify_options *options = verifier->options;
    double share = share_done(verifier);
    verifier->stopped |= share >= 1 || (verifier->dealt >= PATIENCE && !verifier->total.cases);
    if (verifier->stopped)
        return NO_CASE;
    if (is_caller)
        progress_show(share, "verifying");
    while (options->kind && strcmp(scenario_kind(verifier->next)->name, options->kind) != 0)
        verifier->next++;
    verifier->dealt++;
    return verifier->next++;
}

static void add(struct tally *tally, uint64_t queries, uint64_t answers)
{
    *tally = (struct tally){tally->cases + 1, tally->queries + queries, tally->answers + answers};
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct verifier *verifier = worker->verifier;
    pthread_mutex_lock(&verifier->lock);
    for (uint64_t number; (number = deal(verifier, worker->is_caller)) != NO_CASE;) {
        pthread_mutex_unlock(&verifier->lock);
        struct scenario scenario;
        enum check_result outcome = scenario_make(&scenario, verifier->options->seed, number)
                                        ? check_scenario(&worker->checker, &scenario)
                                        : CHECK_NO_MEMORY;
        scenario_free(&scenario);
        pthread_mutex_lock(&verifier->lock);
        if (outcome == CHECK_RIGHT) {
            add(&verifier->total, scenario.count, worker->checker.compared);
            add(&verifier->tallies[number % kind_count], scenario.count, worker->checker.compared);
        }
        if (outcome == CHECK_WRONG && number < verifier->failed)
            verifier->failed = number;
        verifier->out_of_memory |= outcome == CHECK_NO_MEMORY;
        verifier->stopped |= outcome == CHECK_WRONG || outcome == CHECK_NO_MEMORY;
    }
    pthread_mutex_unlock(&verifier->lock);
    return NULL;
}

static void print_tally(const char *name, const char *shape, const struct tally *tally, FILE *out)
{
    fprintf(out, ROW, name, shape, spell_count((double)tally->cases),
            spell_count((double)tally->queries), spell_count((double)tally->answers));
}

static void print_summary(const struct verifier *verifier, const struct checker *checker, FILE *out)
{
    fprintf(out, ROW, "kind", "shape", "cases", "queries", "answers");
    for (size_t k = 0; k < kind_count; k++)
        if (verifier->tallies[k].cases)
            print_tally(kinds[k]->name, kinds[k]->shape, &verifier->tallies[k], out);
    print_tally("all", "", &verifier->total, out);
    fputs("\nPassed:", out);
    const char *separator = " ";
    for (size_t p = 0; p < checker->path_count; p++) {
        if (verifier->options->plugin || !checker->paths[p].job.index) {
            fprintf(out, "%s%s", separator, checker->paths[p].name);
            separator = ", ";
        }
    }
    fprintf(out, "%s. Seed %" PRIu64 ", cases %" PRIu64 " to %" PRIu64 ", %.1f s.\n",
            verifier->options->plugin ? "" : ", with and without an index", verifier->options->seed,
            verifier->options->first_case, verifier->next - 1, clock_seconds() - verifier->start);
}

/* The case is made again, since it depends only on its number. */
static bool print_failure(const struct verifier *verifier, struct checker *checker, FILE *out)
{
    struct scenario scenario;
    bool made = scenario_make(&scenario, verifier->options->seed, verifier->failed);
    if (made && check_scenario(checker, &scenario) == CHECK_WRONG)
        shrink_scenario(checker, &scenario);
    else if (made)
        wrong(checker, checker->paths, NO_ROW, "an answer was wrong once, and right the next time");
    if (made)
        report_failure(verifier->options, verifier->failed, &scenario, &checker->fault, out);
    scenario_free(&scenario);
    return made;
}

static enum verify_result run_workers(struct verifier *verifier, struct worker *workers,
                                      size_t count, FILE *out, struct error *error)
{
    size_t started = 1;
    while (started < count &&
           pthread_create(&workers[started].thread, NULL, work, &workers[started]) == 0)
        started++;
    work(workers);
    while (started > 1)
        pthread_join(workers[--started].thread, NULL);
    progress_clear();

    if (verifier->failed != NO_CASE && print_failure(verifier, &workers->checker, out))
        return VERIFY_FAILED;
    if (verifier->failed != NO_CASE || verifier->out_of_memory) {
        error_set(error, "out of memory");
    } else if (!verifier->total.cases) {
        error_set(error, "nothing was checked: %s supports none of the %" PRIu64 " cases",
                  workers->checker.paths[0].name, verifier->dealt);
    } else {
        print_summary(verifier, &workers->checker, out);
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
    struct verifier verifier = {options, clock_seconds(), PTHREAD_MUTEX_INITIALIZER,
                                options->first_case, .failed = NO_CASE};
    verifier.tallies = calloc(kind_count, sizeof *verifier.tallies);
    struct worker *workers = calloc(count, sizeof *workers);
    bool ready = verifier.tallies && workers;
    for (; ready && made < count; made++) {
        workers[made] = (struct worker){&verifier, .is_caller = made == 0};
        ready = checker_create(&workers[made].checker, options->plugin);
    }
    enum verify_result result = VERIFY_NOT_RUN;
    if (ready) {
        guard_catch_crashes(true);
        result = run_workers(&verifier, workers, count, out, error);
        guard_catch_crashes(false);
    } else {
        error_set(error, "out of memory");
    }
    while (made > 0)
        checker_free(&workers[--made].checker);
    free(workers);
    free(verifier.tallies);
    return result;
}
