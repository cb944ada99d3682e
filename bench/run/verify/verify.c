/* Deals the cases out to threads, and sums up. */
#include "run/verify/verify.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

#include "support/clock.h"
#include "support/progress.h"
#include "support/threads.h"
#include "support/words.h"

#define ROW "%-12s %-7s %9s %13s %14s\n"
#define NO_CASE UINT64_MAX
#define MOST_DECLINED 5000 /* cases that a plug-in may decline before it has taken any */

struct tally {
    uint64_t cases, queries, answers;
};

struct verifier {
    const struct verify_options *options;
    struct checker *checkers; /* one for each thread */
    double start;
    uint64_t next, dealt;
    uint64_t failed; /* the first case that did, or NO_CASE */
    bool out_of_memory;
    struct tally total, *tallies; /* one for each of `kinds` */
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

/* The next case to check, or NO_CASE. */
static uint64_t deal(struct verifier *verifier, bool shows_progress)
{
    const struct verify_options *options = verifier->options;
    double share = share_done(verifier);
    if (share >= 1 || verifier->failed != NO_CASE || verifier->out_of_memory ||
        (verifier->dealt >= MOST_DECLINED && !verifier->total.cases))
        return NO_CASE;
    if (shows_progress)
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

static pthread_mutex_t verifier_lock = PTHREAD_MUTEX_INITIALIZER;

static void check_cases(void *context, size_t share)
{
    struct verifier *verifier = context;
    struct checker *checker = &verifier->checkers[share];
    pthread_mutex_lock(&verifier_lock);
    for (uint64_t number; (number = deal(verifier, share == 0)) != NO_CASE;) {
        pthread_mutex_unlock(&verifier_lock);
        struct scenario scenario;
        scenario_make(&scenario, verifier->options->seed, number);
        enum check_result outcome = check_scenario(checker, &scenario);
        scenario_free(&scenario);

        pthread_mutex_lock(&verifier_lock);
        if (outcome == CHECK_RIGHT) {
            add(&verifier->total, scenario.count, checker->compared);
            add(&verifier->tallies[number % kind_count], scenario.count, checker->compared);
        }
        if (outcome == CHECK_WRONG && number < verifier->failed)
            verifier->failed = number;
        verifier->out_of_memory |= outcome == CHECK_NO_MEMORY;
    }
    pthread_mutex_unlock(&verifier_lock);
}

static void print_tally(const char *name, const char *shape, const struct tally *tally, FILE *out)
{
    fprintf(out, ROW, name, shape, spell_count((double)tally->cases),
            spell_count((double)tally->queries), spell_count((double)tally->answers));
}

static void print_summary(const struct verifier *verifier, FILE *out)
{
    const struct checker *checker = verifier->checkers;
    fprintf(out, ROW, "kind", "shape", "cases", "queries", "answers");
    for (size_t k = 0; k < kind_count; k++)
        if (verifier->tallies[k].cases)
            print_tally(kinds[k]->name, kind_shape(kinds[k]), &verifier->tallies[k], out);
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
static void print_failure(const struct verifier *verifier, FILE *out)
{
    struct checker *checker = verifier->checkers;
    SCOPED(scenario_free) struct scenario scenario;
    scenario_make(&scenario, verifier->options->seed, verifier->failed);
    if (check_scenario(checker, &scenario) == CHECK_WRONG)
        shrink_scenario(checker, &scenario);
    else
        wrong(checker, checker->paths, NO_ROW, "an answer was wrong once, and right the next time");
    report_failure(verifier->options, verifier->failed, &scenario, &checker->fault, out);
}

static enum verify_result conclude(const struct verifier *verifier, FILE *out, struct error *error)
{
    progress_clear();
    if (verifier->failed != NO_CASE) {
        print_failure(verifier, out);
        return VERIFY_FAILED;
    }
    if (verifier->out_of_memory) {
        error_set(error, "out of memory");
    } else if (!verifier->total.queries) {
        error_set(error, "nothing was checked: %s answered no query in %" PRIu64 " cases",
                  verifier->checkers->paths[0].name, verifier->dealt);
    } else {
        print_summary(verifier, out);
        return VERIFY_PASSED;
    }
    return VERIFY_NOT_RUN;
}

enum verify_result verify(const struct verify_options *options, FILE *out, struct error *error)
{
    size_t count = options->threads > 1 ? (size_t)options->threads : 1;
    SCOPED_BLOCK struct checker *checkers = allocate(count, sizeof *checkers);
    struct verifier verifier = {options, checkers, clock_seconds(), options->first_case,
                                .failed = NO_CASE};
    verifier.tallies = scratch_adopt(allocate(kind_count, sizeof *verifier.tallies));
    for (size_t k = 0; k < count; k++)
        checker_create(&checkers[k], options->plugin);
    guard_catch_crashes(true);
    bool ran = threads_share((int)count, count, check_cases, &verifier, error);
    enum verify_result result = ran ? conclude(&verifier, out, error) : VERIFY_NOT_RUN;
    guard_catch_crashes(false);
    for (size_t k = 0; k < count; k++)
        checker_free(&checkers[k]);
    return result;
}
