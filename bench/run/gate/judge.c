#include "run/gate/judge.h"

#include <inttypes.h>
#include <math.h>

#include "model/budget.h"
#include "support/interrupt.h"

struct finding *comparison_add(struct comparison *comparison, const struct bench_case *work)
{
    struct result unknown = result_start(work);
    struct finding finding = {.work = *work,
                              .name = unknown.name,
                              .rows = {unknown, unknown},
                              .ratio = {NAN, NAN, NAN},
                              .detects = NAN};
    APPEND(&comparison->findings, finding);
    return &comparison->findings.items[comparison->findings.count - 1];
}

static void note_difference(struct comparison *comparison, const char *what, const char *base,
                            const char *head)
{
    if (base && head && !same_text(base, head))
        texts_add_new(&comparison->notes,
                      internf("The %s differs: base has %s, head has %s.", what, base, head));
}

void comparison_note_runs(struct comparison *comparison, const struct run *base,
                          const struct run *head)
{
    note_difference(comparison, "CPU", base->cpu, head->cpu);
    note_difference(comparison, "compiler", base->compiler, head->compiler);
    note_difference(comparison, "set of compiler flags", base->flags, head->flags);
}

void finding_set_row(struct finding *finding, enum side_name side, const struct result *row)
{
    struct result *copy = &finding->rows[side];
    *copy = *row;
    copy->repetitions = (struct figures){0};
    FOR_EACH (ns, &row->repetitions)
        APPEND(&copy->repetitions, *ns);
    copy->ns = median_of(row->repetitions.items, row->repetitions.count);
    finding->has[side] = true;
}

void finding_raise(struct finding *finding, enum verdict verdict, const char *detail)
{
    if (verdict > finding->verdict)
        finding->verdict = verdict;
    if (detail)
        finding->detail = finding->detail ? internf("%s; %s", finding->detail, detail) : detail;
}

/* Compares the first batches' scores. Returns whether the sides have a figure to compare at all. */
static bool judge_metrics(struct finding *finding, bool answers_differ)
{
    const struct result *base = &finding->rows[BASE], *head = &finding->rows[HEAD];
    const struct workload *workload = case_workload(&base->work);
    bool scored = false;
    for (size_t k = 0; k < workload->metric_count; k++) {
        const struct metric *metric = &workload->metrics[k];
        double was = base->score.figures[k], now = head->score.figures[k];
        /* Equal answers err equally, even if two releases score them differently. */
        if (metric->gate == NOT_GATED ||
            (metric->gate == GATED_IF_ANSWERS_DIFFER && !answers_differ))
            continue;
        scored |= !isnan(was) && !isnan(now);
        double worse_by = metric->better == HIGHER_IS_BETTER ? was - now : now - was;
        /* A file holds 15 digits. */
        if (worse_by > (metric->unit == UNIT_PIXELS ? result_epsilon(base) : 1e-14 * was))
            finding_raise(finding, VERDICT_MORE_ERROR,
                          internf("%s went from %g to %g", metric->name, was, now));
    }
    return scored;
}

static void judge_budget(const struct comparison *comparison, struct finding *finding)
{
    const struct result *base = &finding->rows[BASE], *head = &finding->rows[HEAD];
    if (finding->has[HEAD] && result_fault(head))
        finding_raise(finding, VERDICT_MORE_ERROR, internf("in head, %s", result_fault(head)));
    if (!finding->has[HEAD] || head->cut_short || !case_has_budget(&head->work) ||
        !result_budgets(head).count || result_is_within_budget(head))
        return;
    /* A stored sweep has many settings that never met its budget, and nobody ships those. */
    if (!comparison->stored || (finding->has[BASE] && result_is_within_budget(base)))
        finding_raise(finding, VERDICT_OVER_BUDGET,
                      internf("head %s", case_workload(&head->work)->error_words(head)));
}

bool judge_cut_short(struct finding *finding)
{
    bool cut_short = finding->rows[BASE].cut_short || finding->rows[HEAD].cut_short;
    if (cut_short)
        finding_raise(finding, VERDICT_INCONCLUSIVE,
                      "it was cut short by a time cap, and is not compared");
    return cut_short;
}

void judge_answers(struct comparison *comparison, struct finding *finding)
{
    const struct result *base = &finding->rows[BASE], *head = &finding->rows[HEAD];
    if (comparison->stored && base->work.plugin && base->backend != head->backend) {
        finding_raise(finding, VERDICT_INCONCLUSIVE, NULL);
        texts_add_new(&comparison->notes,
                      internf("Base has answers of the plug-in %s, and head is another, %s.",
                              base->backend, head->backend));
        return;
    }
    if (judge_cut_short(finding))
        return;
    note_difference(comparison, "backend", base->backend, head->backend);
    if (base->map_crc32 != head->map_crc32) {
        /* Two programs read the same file, but a stored row may be older than an edit to it. */
        note_difference(comparison, internf("CRC of the map %s", finding->work.map),
                        base->map_crc32, head->map_crc32);
        finding_raise(finding, comparison->stored ? VERDICT_INCONCLUSIVE : VERDICT_CHANGED_ANSWERS,
                      "the maps differ");
        return;
    }
    bool scored = judge_metrics(finding, base->checksum != head->checksum);
    if (base->checksum == head->checksum)
        return;
    bool may_change = scored && comparison->rules.answers == ANSWERS_NO_WORSE;
    finding_raise(finding, may_change ? VERDICT_OK : VERDICT_CHANGED_ANSWERS,
                  internf("the checksum went from %016" PRIx64 " to %016" PRIx64, base->checksum,
                          head->checksum));
}

static void judge_instructions(struct comparison *comparison, struct finding *finding)
{
    const struct result *base = &finding->rows[BASE], *head = &finding->rows[HEAD];
    const char *on[SIDES] = {base->instructions_backend, head->instructions_backend};
    double growth = 100 * (head->instructions / base->instructions - 1);
    if (isnan(base->instructions) || isnan(head->instructions)) {
        const char *lacks = side_words[isnan(head->instructions) ? HEAD : BASE];
        if (comparison->rules.instructions)
            finding_raise(finding, VERDICT_INCONCLUSIVE,
                          comparison->interrupted ? NULL
                                                  : internf("%s has no instruction count", lacks));
        else if (!isnan(base->instructions) || !isnan(head->instructions))
            texts_add_new(&comparison->notes,
                          internf("Instructions are not compared where %s has no count.", lacks));
    } else if (on[BASE] != on[HEAD] && case_is_library(&base->work) &&
               case_is_library(&head->work)) {
        finding_raise(finding, VERDICT_INCONCLUSIVE,
                      internf("instructions were counted on %s in base and %s in head",
                              on[BASE] ? on[BASE] : "?", on[HEAD] ? on[HEAD] : "?"));
    } else if (growth > comparison->rules.instruction_tolerance) {
        finding_raise(finding, VERDICT_MORE_INSTRUCTIONS,
                      internf("%.2f%% more instructions", growth));
    }
}

/* Without the engine, and without a batch's size, unless that makes the case one of single calls.
 */
static const char *brief_key(struct bench_case work)
{
    work.batches = default_case()->batches;
    if (work.queries > 1)
        work.queries = default_case()->queries;
    return case_key(&work, PARTS_OF_WORK & ~(unsigned)PART_ENGINE);
}

static void shorten_names(struct comparison *comparison)
{
    json_auto_t *shared = or_exit(json_object());
    FOR_EACH (finding, &comparison->findings) {
        const char *key = finding->short_name = brief_key(finding->work);
        json_object_set_new_nocheck(shared, key, json_boolean(json_object_get(shared, key)));
    }
    FOR_EACH (finding, &comparison->findings)
        if (json_is_true(json_object_get(shared, finding->short_name)))
            finding->short_name = finding->name;
}

void comparison_finish(struct comparison *comparison)
{
    comparison->interrupted = interrupted();
    shorten_names(comparison);
    FOR_EACH (finding, &comparison->findings) {
        if (comparison->interrupted && finding->verdict == VERDICT_OK && !finding_is_sound(finding))
            finding_raise(finding, VERDICT_INCONCLUSIVE, NULL);
        judge_budget(comparison, finding);
        if (comparison->self)
            finding->detects =
                (1 + comparison->rules.tolerance / 100) * (1 + finding_noise(finding)) - 1;
        if (finding->has[BASE] && finding->has[HEAD] &&
            finding->rows[BASE].map_crc32 == finding->rows[HEAD].map_crc32)
            judge_instructions(comparison, finding);
    }
}
