#include "run/measure/measure.h"

#include <math.h>
#include <stdlib.h>

#include "run/measure/score.h"
#include "run/measure/timer.h"
#include "support/clock.h"
#include "support/progress.h"
#include "support/random.h"

struct measuring {
    const struct cases *cases;
    const struct timing_rules *rules;
    struct results *results;
    struct input_cache cache;
    struct random random;
    double turns_taken, turns;
};

static bool run_trial(void *trial, uint64_t calls, struct error *error)
{
    return trial_run(trial, calls, error);
}

/* Finds how many calls fill a repetition. */
static bool calibrate(struct trial *trial, double wanted, struct error *error)
{
    for (uint64_t calls = 1;; calls *= 4) {
        double start = clock_seconds();
        if (!trial_run(trial, calls, error))
            return false;
        double seconds = clock_seconds() - start;
        if (seconds >= wanted / 8) {
            trial->calls = (uint64_t)fmax(1, round((double)calls * wanted / seconds));
            return true;
        }
    }
}

static bool repeat(struct trial *trial, struct error *error)
{
    struct result *result = &trial->result;
    struct timed timed = {.name = result->name, .context = trial, .run = run_trial};
    double seconds;
    /* The others' turns have emptied the caches, which a program that runs one method would not. */
    if (!trial_run(trial, (trial->calls + 2) / 4, error) ||
        !timer_once(&timed, trial->calls, &seconds, error))
        return false;
    APPEND(&result->repetitions, seconds * 1e9 / ((double)trial->calls * trial_items(trial)));
    return true;
}

/* The first turn opens and scores the case, and each later one times it. A trial that fails is
 * closed, and left with no name. */
static void take_turn(struct measuring *measuring, const struct bench_case *work,
                      struct trial *trial, bool first)
{
    const struct timing_rules *rules = measuring->rules;
    struct error error;
    progress_show(measuring->turns_taken++ / measuring->turns, case_name(work));
    if (!first && !trial->result.name)
        return;
    if (first ? trial_examine(trial, work, &measuring->cache, &error) &&
                    (!rules->repetitions || calibrate(trial, rules->repetition_ms / 1e3, &error))
              : trial_resume(trial, &error) && repeat(trial, &error)) {
        trial_pause(trial);
        return;
    }
    trial_close(trial);
    free(trial->result.repetitions.items);
    *trial = (struct trial){0};
    if (texts_add_new(&measuring->results->failures, intern(error.message)))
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

/* `numbers` are the places, in the list of cases, of those that share a map. */
static void measure_map(struct measuring *measuring, const size_t *numbers, size_t count)
{
    struct trial *trials = allocate(count, sizeof *trials);
    size_t *order = allocate(count, sizeof *order);
    for (size_t k = 0; k < count; k++)
        take_turn(measuring, &measuring->cases->items[numbers[k]], &trials[k], true);
    for (int repetition = 0; repetition < measuring->rules->repetitions; repetition++) {
        shuffle(order, count, &measuring->random);
        for (size_t k = 0; k < count; k++)
            take_turn(measuring, &measuring->cases->items[numbers[order[k]]], &trials[order[k]],
                      false);
    }
    for (size_t k = 0; k < count; k++) {
        trial_close(&trials[k]);
        if (trials[k].result.name)
            results_add(measuring->results, &trials[k].result, numbers[k]);
    }
    input_cache_clear(&measuring->cache);
    free(order);
    free(trials);
}

void measure_cases(const struct cases *cases, const struct timing_rules *rules,
                   struct results *results)
{
    struct measuring measuring = {cases, rules, results,
                                  .turns = (double)cases->count * (rules->repetitions + 1)};
    size_t *numbers = allocate(cases->count, sizeof *numbers);
    const char **map_of = allocate(cases->count, sizeof *map_of);
    struct texts maps = {0};
    for (size_t k = 0; k < cases->count; k++)
        texts_add_new(&maps, map_of[k] = case_key(&cases->items[k], PART_MAP));
    for (size_t m = 0; m < maps.count; m++) {
        size_t count = 0;
        for (size_t k = 0; k < cases->count; k++)
            if (map_of[k] == maps.items[m])
                numbers[count++] = k;
        measure_map(&measuring, numbers, count);
    }
    progress_clear();
    free(maps.items);
    free(map_of);
    free(numbers);
}
