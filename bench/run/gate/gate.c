#include "run/gate/gate.h"

#include "run/gate/lockstep.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "support/words.h"

/* Asks a side for its row. This fails only if the side's program does not start. */
static bool examine(struct comparison *comparison, struct gate_side *side, struct finding *finding,
                    struct error *error)
{
    if (!side_start(side, NULL))
        return interrupted() || fail(error, "%s", side->error.message);
    side_examine(side, finding, &comparison->origins[side->name].run);
    return true;
}

static void judge_fault(const struct gate_side *side, struct finding *finding)
{
    if (side->fault != FAULT_UNSUPPORTED)
        side_blame(side, finding);
    else if (side->name == HEAD)
        finding_raise(finding, VERDICT_MISSING, internf("head: %s", side->error.message));
    else
        finding_raise(finding, VERDICT_NEW, NULL);
}

/* Skips the case if head's fault, which any base shares, is nothing to hold against a program. */
static bool skip(struct comparison *comparison, const struct gate_side *head,
                 struct finding *finding)
{
    if (head->fault == FAULT_NO_ROOM && comparison->rules.skips_no_room)
        texts_add_new(&comparison->notes,
                      internf("Some cases are skipped: %s.", head->error.message));
    else if (head->fault != FAULT_UNSUPPORTED || !head->plugin)
        return false;
    finding_raise(finding, VERDICT_SKIPPED, NULL);
    return true;
}

/* Has `check` fill in each finding, and then counts instructions. */
static bool check_cases(struct comparison *comparison, struct gate_side sides[SIDES],
                        bool (*check)(struct comparison *, struct gate_side[SIDES],
                                      struct finding *, struct error *),
                        struct error *error)
{
    bool done = true;
    for (size_t k = 0; done && !interrupted() && k < comparison->findings.count; k++) {
        progress_show((double)k / (double)comparison->findings.count, "checking answers");
        done = check(comparison, sides, &comparison->findings.items[k], error);
    }
    progress_clear();
    side_stop(&sides[BASE], comparison);
    side_stop(&sides[HEAD], comparison);
    return done && count_instructions(&sides[BASE], comparison, error) &&
           count_instructions(&sides[HEAD], comparison, error);
}

/* A worker keeps one map at a time, so the cases of each map go together. */
static void add_cases(struct comparison *comparison, const struct cases *cases)
{
    struct case_groups maps = cases_group(cases, PART_MAP);
    FOR_EACH (map, &maps)
        FOR_EACH (place, map)
            comparison_add(comparison, &cases->items[*place]);
}

static bool check_both(struct comparison *comparison, struct gate_side sides[SIDES],
                       struct finding *finding, struct error *error)
{
    struct gate_side *base = &sides[BASE], *head = &sides[HEAD];
    if (!examine(comparison, base, finding, error) || !examine(comparison, head, finding, error))
        return false;
    if (base->fault == head->fault && skip(comparison, head, finding))
        return true;
    /* If both refuse the case, the input is at fault: a map that is not there, say. */
    if (base->fault == head->fault &&
        (head->fault == FAULT_REFUSED || head->fault == FAULT_NO_ROOM))
        return fail(error, "%s", head->error.message);
    judge_fault(base, finding);
    judge_fault(head, finding);
    if (!base->fault && !head->fault)
        judge_answers(comparison, finding);
    return true;
}

bool gate_programs(struct comparison *comparison, struct gate_side sides[SIDES],
                   const struct cases *cases, struct error *error)
{
    add_cases(comparison, cases);
    if (!check_cases(comparison, sides, check_both, error))
        return false;
    comparison_note_runs(comparison, &comparison->origins[BASE].run,
                         &comparison->origins[HEAD].run);
    lockstep_run(sides, comparison);
    comparison_finish(comparison);
    return true;
}

static void add_stored_base(struct comparison *comparison, const struct results *base)
{
    comparison->stored = true;
    FOR_EACH (row, &base->rows) {
        finding_set_row(comparison_add(comparison, &row->work), BASE, row);
        comparison->origins[BASE].run = base->runs.items[row->run];
    }
    FOR_EACH (failure, &base->failures)
        texts_add_new(&comparison->notes, internf("Base lacks cases: %s", *failure));
}

static bool check_stored(struct comparison *comparison, struct gate_side sides[SIDES],
                         struct finding *finding, struct error *error)
{
    const struct result *row = &finding->rows[BASE];
    struct gate_side *head = &sides[HEAD];
    /* The file's own path is not loaded: it may be another build's plug-in by now. */
    if (row->work.plugin && !head->plugin) {
        finding_raise(finding, VERDICT_INCONCLUSIVE, NULL);
        texts_add_new(&comparison->notes,
                      internf("Base has answers of the plug-in %s, from %s, and head has no "
                              "plug-in: give it with --plugin.",
                              row->backend, row->work.plugin));
        return true;
    }
    /* The whole of such a case could outlast the timeout, and so pass for a hang. */
    if (judge_cut_short(finding))
        return true;
    if (!examine(comparison, head, finding, error))
        return false;
    judge_fault(head, finding);
    if (!head->fault)
        judge_answers(comparison, finding);
    return true;
}

bool gate_baseline(struct comparison *comparison, const struct results *base,
                   struct gate_side sides[SIDES], struct error *error)
{
    add_stored_base(comparison, base);
    FOR_EACH (row, &base->rows)
        sides[HEAD].plugin_replaces_only |= row->work.plugin != NULL;
    if (!check_cases(comparison, sides, check_stored, error))
        return false;
    FOR_EACH (run, &base->runs)
        comparison_note_runs(comparison, run, &comparison->origins[HEAD].run);
    comparison_finish(comparison);
    return true;
}

/* A merged file can hold a case twice, say from two CPUs. Those pair up in order, and one left
 * over in head meets the last of base's. */
static struct finding *finding_for_head_row(struct comparison *comparison, size_t base_count,
                                            const struct result *row)
{
    const struct finding *taken = NULL;
    const char *legible = valid_utf8(row->name);
    for (size_t k = 0; k < base_count; k++) {
        struct finding *finding = &comparison->findings.items[k];
        /* A stored name may have lost those of its bytes that are not UTF-8. */
        if (finding->rows[BASE].name != row->name && !same_text(finding->rows[BASE].name, legible))
            continue;
        if (!finding->has[HEAD])
            return finding;
        taken = finding;
    }
    struct result base = taken ? taken->rows[BASE] : (struct result){0};
    struct finding *added = comparison_add(comparison, &row->work);
    if (base.name)
        finding_set_row(added, BASE, &base);
    return added;
}

void gate_files(struct comparison *comparison, const struct results *base,
                const struct results *head)
{
    add_stored_base(comparison, base);
    FOR_EACH (row, &head->rows) {
        struct finding *finding = finding_for_head_row(comparison, base->rows.count, row);
        finding_set_row(finding, HEAD, row);
        comparison->origins[HEAD].run = head->runs.items[row->run];
        if (finding->has[BASE]) {
            comparison_note_runs(comparison, &base->runs.items[finding->rows[BASE].run],
                                 &comparison->origins[HEAD].run);
            judge_answers(comparison, finding);
        } else {
            finding_raise(finding, VERDICT_NEW, NULL);
        }
    }
    for (size_t k = 0; k < base->rows.count; k++)
        if (!comparison->findings.items[k].has[HEAD])
            finding_raise(&comparison->findings.items[k], VERDICT_MISSING, "head has no such row");
    FOR_EACH (failure, &head->failures)
        texts_add_new(&comparison->failures, internf("Head failed: %s", *failure));
    comparison_finish(comparison);
}

static bool check_head(struct comparison *comparison, struct gate_side sides[SIDES],
                       struct finding *finding, struct error *error)
{
    struct gate_side *head = &sides[HEAD];
    if (!examine(comparison, head, finding, error))
        return false;
    if (!skip(comparison, head, finding))
        judge_fault(head, finding);
    return !finding->detail || fail(error, "%s", finding->detail);
}

bool gate_record(struct comparison *comparison, struct gate_side sides[SIDES],
                 const struct cases *cases, struct error *error)
{
    bool recorded = false;
    add_cases(comparison, cases);
    if (!check_cases(comparison, sides, check_head, error))
        return false;
    FOR_EACH (finding, &comparison->findings) {
        if (finding->verdict == VERDICT_FAILED)
            return fail(error, "%s", finding->detail);
        recorded |= finding->has[HEAD];
    }
    if (comparison->failures.count)
        return fail(error, "%s", comparison->failures.items[0]);
    comparison_finish(comparison);
    return comparison->interrupted || recorded ||
           fail(error, "%s does none of the cases", comparison->origins[HEAD].label);
}
