#include "run/measure/measure.h"

#include "results/store.h"
#include "run/measure/turns.h"
#include "support/interrupt.h"
#include "support/isolate.h"
#include "support/progress.h"

struct measuring {
    const struct cases *cases;
    struct results *results;
    bool *given_up; /* for each case */
};

static void add_failure(struct results *results, const char *message)
{
    struct error error;
    error_set(&error, "%s", message);
    if (texts_add_new(&results->failures, intern(error.message)))
        error_print(&error);
}

static void take_part(struct measuring *measuring, const struct results *part)
{
    FOR_EACH (message, &part->warnings)
        warning("%s", *message);
    FOR_EACH (failure, &part->failures)
        add_failure(measuring->results, *failure);
    FOR_EACH (row, &part->rows)
        results_add(measuring->results, row, row->place);
}

/* ---- With plug-ins, each map is measured in a process of its own. ---- */

static const struct member part_members[] = {
    {LIST(results, "rows", rows), .record = &result_record},
    {LIST(results, "failures", failures)},
    {LIST(results, "warnings", warnings)},
};
static const struct record part_record = {MEMBERS(part_members)};

static void send_part(const struct results *part)
{
    struct results sent = *part;
    sent.warnings = *warnings_given();
    isolated_reply(record_write(&part_record, &sent, json_object()));
}

static void measure_and_send(void *plan)
{
    struct results part = {0};
    measure_map(plan, &part);
    send_part(&part);
    progress_clear();
}

static void receive_part(struct measuring *measuring, json_t *reply)
{
    struct results part = {0};
    struct error error;
    if (reply && !record_read(&part_record, reply, &part, &error))
        add_failure(measuring->results,
                    internf("a plug-in spoiled the results: %s", error.message));
    else
        take_part(measuring, &part);
}

/* Waiting for each of a hung plug-in's cases in turn would take too long, so all its later ones go.
 */
static void give_up(struct measuring *measuring, const struct map_plan *plan,
                    struct isolated_outcome outcome)
{
    const struct cases *cases = measuring->cases;
    const struct bench_case *work = &cases->items[outcome.suspect];
    const char *map = case_key(work, PART_MAP);
    measuring->given_up[outcome.suspect] = true;
    for (size_t k = 0; outcome.hung && k < cases->count; k++)
        measuring->given_up[k] |=
            cases->items[k].plugin == work->plugin &&
            (k > outcome.suspect || case_key(&cases->items[k], PART_MAP) != map);
    progress_show(plan->done, ""); /* so that the bar which the other process left is wiped */
    add_failure(measuring->results,
                internf("the plug-in %s %s in %s%s", work->plugin, outcome.cause, case_name(work),
                        outcome.hung ? "; its later cases are left out" : ""));
}

/* Measures the map again without each case that brings its process down. */
static void measure_in_isolation(struct measuring *measuring, struct map_plan plan, size_t *numbers)
{
    plan.before_plugins = send_part;
    for (bool again = true; again;) {
        size_t kept = 0;
        for (size_t k = 0; k < plan.count; k++)
            if (!measuring->given_up[numbers[k]])
                numbers[kept++] = numbers[k];
        plan.count = kept;
        struct isolated_outcome outcome = isolate(measure_and_send, &plan);
        bool blames = outcome.cause && outcome.suspect < measuring->cases->count;
        if (blames)
            give_up(measuring, &plan, outcome);
        else if (outcome.cause)
            add_failure(measuring->results, internf("measuring %s", outcome.cause));
        again = blames && !interrupted();
        if (!again)
            receive_part(measuring, outcome.reply);
        json_decref(outcome.reply);
    }
}

void measure_cases(const struct cases *cases, const struct timing_rules *rules,
                   struct results *results)
{
    struct measuring measuring = {cases, results,
                                  scratch_adopt(allocate(cases->count, sizeof(bool)))};
    struct case_groups maps = cases_group(cases, PART_MAP);
    struct map_plan plan = {.cases = cases,
                            .is_whole_job = maps.count == 1 && results->runs.items->shards == 1};
    bool has_plugin = false;
    FOR_EACH (work, cases)
        has_plugin |= work->plugin != NULL;
    for (size_t m = 0; m < maps.count && !interrupted(); m++) {
        struct results part = {0};
        plan.numbers = maps.items[m].items;
        plan.count = maps.items[m].count;
        plan.rules = rules_for_cases(*rules, plan.count);
        plan.done += plan.share;
        plan.share = (double)plan.count / (double)cases->count;
        if (has_plugin)
            measure_in_isolation(&measuring, plan, maps.items[m].items);
        else
            measure_map(&plan, &part);
        take_part(&measuring, &part);
    }
    progress_clear();
}
