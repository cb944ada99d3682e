#include "run/gate/gate.h"

#include "run/gate/instructions.h"
#include "run/gate/lockstep.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "support/words.h"

/* Why a side has no row for a case, if it has none. */
struct absence {
    enum {
        PRESENT,
        UNSUPPORTED, /* it does not do the case */
        REFUSED,     /* it replied with an error */
        DIED         /* it crashed, hung, did not keep to the protocol or was interrupted */
    } cause;
    struct error error;
};

static bool examine(struct comparison *comparison, struct gate_side *side, struct finding *finding,
                    struct absence *absence, struct error *error)
{
    progress_show((double)(finding - comparison->findings.items) /
                      (double)comparison->findings.count,
                  "checking answers");
    absence->cause = DIED;
    if (interrupted() || !side_start(side, NULL, error))
        return interrupted();
    if (side_examine(side, finding, &comparison->origins[side->name].run, &absence->error))
        absence->cause = PRESENT;
    else if (side->unsupported)
        absence->cause = UNSUPPORTED;
    else
        absence->cause = side->child.pid ? REFUSED : DIED;
    return true;
}

static void judge_absence(const struct gate_side *side, struct finding *finding,
                          const struct absence *absence)
{
    if (absence->cause == UNSUPPORTED)
        finding_raise(finding, side->name == HEAD ? VERDICT_MISSING : VERDICT_NEW,
                      side->name == HEAD ? internf("head: %s", absence->error.message) : NULL);
    else if (absence->cause != PRESENT)
        side_blame(side, finding, &absence->error);
}

static bool examine_both(struct comparison *comparison, struct gate_side sides[SIDES],
                         struct finding *finding, struct error *error)
{
    struct absence base, head;
    if (!examine(comparison, &sides[BASE], finding, &base, error) ||
        !examine(comparison, &sides[HEAD], finding, &head, error))
        return false;
    /* If both refuse the case, the input is at fault: a map that is not there, say. */
    if (base.cause == REFUSED && head.cause == REFUSED)
        return fail(error, "%s", head.error.message);
    if (base.cause == UNSUPPORTED && head.cause == UNSUPPORTED && sides[HEAD].plugin) {
        finding_raise(finding, VERDICT_SKIPPED, NULL);
        return true;
    }
    judge_absence(&sides[BASE], finding, &base);
    judge_absence(&sides[HEAD], finding, &head);
    if (base.cause == PRESENT && head.cause == PRESENT)
        judge_answers(comparison, finding);
    return true;
}

bool gate_programs(struct comparison *comparison, struct gate_side sides[SIDES],
                   const struct cases *cases, struct error *error)
{
    bool done = true;
    FOR_EACH (work, cases)
        comparison_add(comparison, work);
    for (size_t k = 0; done && k < cases->count; k++)
        done = examine_both(comparison, sides, &comparison->findings.items[k], error);
    progress_clear();
    side_stop(&sides[BASE], comparison);
    side_stop(&sides[HEAD], comparison);
    if (!done || !count_instructions(&sides[BASE], comparison, error) ||
        !count_instructions(&sides[HEAD], comparison, error))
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

static bool has_plugin_rows(const struct results *results)
{
    FOR_EACH (row, &results->rows)
        if (row->work.plugin)
            return true;
    return false;
}

static bool check_stored_row(struct comparison *comparison, const struct results *base,
                             struct gate_side *head, struct finding *finding, struct error *error)
{
    const struct result *row = &finding->rows[BASE];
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
    struct absence absence;
    if (!examine(comparison, head, finding, &absence, error))
        return false;
    judge_absence(head, finding, &absence);
    if (finding->has[HEAD]) {
        comparison_note_runs(comparison, &base->runs.items[row->run],
                             &comparison->origins[HEAD].run);
        judge_answers(comparison, finding);
    }
    return true;
}

bool gate_baseline(struct comparison *comparison, const struct results *base,
                   struct gate_side *head, struct error *error)
{
    bool done = true;
    add_stored_base(comparison, base);
    head->plugin_replaces_only = has_plugin_rows(base);
    for (size_t k = 0; done && k < comparison->findings.count; k++)
        done = check_stored_row(comparison, base, head, &comparison->findings.items[k], error);
    progress_clear();
    side_stop(head, comparison);
    if (!done || !count_instructions(head, comparison, error))
        return false;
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

bool gate_record(struct comparison *comparison, struct gate_side *head, const struct cases *cases,
                 struct error *error)
{
    bool done = true, recorded = false;
    FOR_EACH (work, cases)
        comparison_add(comparison, work);
    for (size_t k = 0; done && k < cases->count; k++) {
        struct finding *finding = &comparison->findings.items[k];
        struct absence absence;
        done = examine(comparison, head, finding, &absence, error);
        recorded |= finding->has[HEAD];
        if (done && !(absence.cause == UNSUPPORTED && head->plugin))
            judge_absence(head, finding, &absence);
        done = done && (!finding->detail || fail(error, "%s", finding->detail));
    }
    progress_clear();
    side_stop(head, comparison);
    if (!done || !count_instructions(head, comparison, error))
        return false;
    for (size_t k = 0; k < cases->count; k++) {
        struct finding *finding = &comparison->findings.items[k];
        if (finding->detail)
            return fail(error, "%s", finding->detail);
        judge_budget(comparison, finding);
    }
    if (comparison->failures.count)
        return fail(error, "%s", comparison->failures.items[0]);
    comparison->interrupted = interrupted();
    return comparison->interrupted || recorded ||
           fail(error, "%s does none of the cases", comparison->origins[HEAD].label);
}
