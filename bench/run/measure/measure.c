#include "run/measure/measure.h"

#include <math.h>
#include <stdlib.h>

#include "run/measure/subject.h"
#include "run/measure/timer.h"
#include "support/clock.h"
#include "support/progress.h"
#include "support/random.h"

struct entrant {
    struct subject subject;
    size_t number;  /* in the list of cases */
    uint64_t calls; /* in a repetition */
    bool failed;
};

struct campaign {
    const struct timing_rules *options;
    struct results *results;
    struct laboratory laboratory;
    struct random random;
    double turns_taken, turns;
};

static bool run_trial(void *trial, uint64_t calls, struct error *error)
{
    return trial_run(trial, calls, error);
}

/* Finds how many calls fill a repetition. */
static bool calibrate(struct entrant *entrant, double wanted, struct error *error)
{
    for (uint64_t calls = 1;; calls *= 4) {
        double start = clock_seconds();
        if (!trial_run(&entrant->subject.trial, calls, error))
            return false;
        double seconds = clock_seconds() - start;
        if (seconds >= wanted / 8) {
            entrant->calls = (uint64_t)fmax(1, round((double)calls * wanted / seconds));
            return true;
        }
    }
}

static bool repeat(struct entrant *entrant, struct error *error)
{
    struct trial *trial = &entrant->subject.trial;
    struct result *result = &entrant->subject.result;
    struct timed timed = {.name = result->name, .context = trial, .run = run_trial};
    double seconds;
    /* The others' turns have emptied the caches, which a program that runs one method would not. */
    if (!trial_run(trial, (entrant->calls + 2) / 4, error) ||
        !timer_once(&timed, entrant->calls, &seconds, error))
        return false;
    APPEND(&result->repetitions, seconds * 1e9 / ((double)entrant->calls * trial_items(trial)));
    return true;
}

static bool work_turn(const struct campaign *campaign, struct entrant *entrant, struct error *error)
{
    if (!subject_begin(&entrant->subject, error))
        return false;
    if (entrant->calls)
        return repeat(entrant, error);
    return !campaign->options->repetitions ||
           calibrate(entrant, campaign->options->repetition_ms / 1e3, error);
}

static void take_turn(struct campaign *campaign, struct entrant *entrant)
{
    struct error error;
    progress_show(campaign->turns_taken++ / campaign->turns,
                  case_name(&entrant->subject.result.work));
    if (entrant->failed)
        return;
    entrant->failed = !work_turn(campaign, entrant, &error);
    subject_end(&entrant->subject);
    if (entrant->failed && texts_add_new(&campaign->results->failures, intern(error.message)))
        error_print(&error);
}

static void shuffle(size_t *order, size_t count, struct random *random)
{
    for (size_t k = 0; k < count; k++) {
        size_t other = random_below(random, (uint32_t)k + 1);
        order[k] = order[other];
        order[other] = k;
    }
}

static void measure_map(struct campaign *campaign, struct entrant *entrants, size_t count)
{
    size_t *order = allocate(count, sizeof *order);
    for (size_t k = 0; k < count; k++)
        take_turn(campaign, &entrants[k]);
    for (int repetition = 0; repetition < campaign->options->repetitions; repetition++) {
        shuffle(order, count, &campaign->random);
        for (size_t k = 0; k < count; k++)
            take_turn(campaign, &entrants[order[k]]);
    }
    free(order);
    for (size_t k = 0; k < count; k++) {
        subject_close(&entrants[k].subject);
        if (entrants[k].failed)
            free(entrants[k].subject.result.repetitions.items);
        else
            results_add(campaign->results, &entrants[k].subject.result, entrants[k].number);
    }
    laboratory_clear(&campaign->laboratory);
}

void measure_cases(const struct cases *cases, const struct timing_rules *options,
                   struct results *results)
{
    struct campaign campaign = {.options = options,
                                .results = results,
                                .turns = (double)cases->count * (options->repetitions + 1)};
    struct entrant *entrants = allocate(cases->count, sizeof *entrants);
    const char **map_of = allocate(cases->count, sizeof *map_of);
    struct texts maps = {0};
    for (size_t k = 0; k < cases->count; k++)
        texts_add_new(&maps, map_of[k] = case_key(&cases->items[k], PART_MAP));
    for (size_t m = 0; m < maps.count; m++) {
        size_t count = 0;
        for (size_t k = 0; k < cases->count; k++)
            if (map_of[k] == maps.items[m])
                entrants[count++] = (struct entrant){
                    .subject = {.laboratory = &campaign.laboratory, .result.work = cases->items[k]},
                    .number = k};
        measure_map(&campaign, entrants, count);
    }
    progress_clear();
    free(maps.items);
    free(map_of);
    free(entrants);
}
