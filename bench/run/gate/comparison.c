#include "run/gate/comparison.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "support/statistics.h"

/* Result files keep 15 digits. */
#define STORED_PRECISION 1e-12

const char *const side_words[SIDES] = {"base", "head"};

const char *verdict_word(enum verdict verdict)
{
    static const char *const words[] = {
        [VERDICT_OK] = "ok",
        [VERDICT_FASTER] = "faster",
        [VERDICT_NEW] = "new",
        [VERDICT_SKIPPED] = "skipped",
        [VERDICT_INCONCLUSIVE] = "inconclusive",
        [VERDICT_SLOWER] = "slower",
        [VERDICT_MORE_INSTRUCTIONS] = "more instructions",
        [VERDICT_MORE_ERROR] = "more error",
        [VERDICT_CHANGED_ANSWERS] = "changed answers",
        [VERDICT_MISSING] = "missing",
        [VERDICT_FAILED] = "failed",
    };
    return words[verdict];
}

const char *outcome_word(enum outcome outcome)
{
    static const char *const words[] = {"passed", "inconclusive", "failed"};
    return words[outcome];
}

enum outcome verdict_outcome(enum verdict verdict)
{
    if (verdict == VERDICT_INCONCLUSIVE)
        return OUTCOME_INCONCLUSIVE;
    return verdict < VERDICT_INCONCLUSIVE ? OUTCOME_PASSED : OUTCOME_FAILED;
}

void comparison_free(struct comparison *comparison)
{
    for (size_t k = 0; k < comparison->findings.count; k++)
        for (enum side_name side = BASE; side < SIDES; side++)
            free(comparison->findings.items[k].rows[side].repetitions.items);
    free(comparison->findings.items);
    free(comparison->notes.items);
    free(comparison->failures.items);
}

struct finding *comparison_add(struct comparison *comparison, const struct bench_case *work)
{
    struct result unknown = result_start(work);
    struct finding finding = {.work = *work, .rows = {unknown, unknown}, .ratio = {NAN, NAN, NAN}};
    APPEND(&comparison->findings, finding);
    return &comparison->findings.items[comparison->findings.count - 1];
}

enum outcome comparison_outcome(const struct comparison *comparison)
{
    enum verdict worst = comparison->failures.count ? VERDICT_FAILED : VERDICT_OK;
    bool compared = false;
    for (size_t k = 0; k < comparison->findings.count; k++) {
        const struct finding *finding = &comparison->findings.items[k];
        worst = finding->verdict > worst ? finding->verdict : worst;
        compared |= finding->has[BASE] && finding->has[HEAD];
    }
    return compared || worst > VERDICT_INCONCLUSIVE ? verdict_outcome(worst) : OUTCOME_INCONCLUSIVE;
}

static void note_difference(struct comparison *comparison, const char *what, const char *base,
                            const char *head)
{
    if (base && head && intern(base) != intern(head))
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
    for (size_t k = 0; k < row->repetitions.count; k++)
        APPEND(&copy->repetitions, row->repetitions.items[k]);
    finding->has[side] = true;
}

void finding_raise(struct finding *finding, enum verdict verdict, const char *detail)
{
    if (verdict > finding->verdict)
        finding->verdict = verdict;
    if (detail)
        finding->detail = finding->detail ? internf("%s; %s", finding->detail, detail) : detail;
}

bool finding_is_sound(const struct finding *finding)
{
    return finding->has[BASE] && finding->has[HEAD] && finding->verdict < VERDICT_INCONCLUSIVE;
}

double finding_ns(const struct finding *finding, enum side_name side)
{
    const struct figures *times = &finding->rows[side].repetitions;
    return median_of(times->items, times->count);
}

/* Returns whether head has a figure for its error at all. */
static bool judge_error(struct finding *finding)
{
    const struct score *base = &finding->rows[BASE].score, *head = &finding->rows[HEAD].score;
    const struct {
        const char *name;
        double base, head;
    } figures[] = {
        {"missed", base->missed, head->missed},
        {"false_hits", base->false_hits, head->false_hits},
        {"error_mean", base->error_mean, head->error_mean},
        {"error_p99", base->error_p99, head->error_p99},
        {"error_max", base->error_max, head->error_max},
    };
    bool scored = false;
    for (size_t k = 0; k < COUNT_OF(figures); k++) {
        double was = figures[k].base, now = figures[k].head;
        scored |= !isnan(was) && !isnan(now);
        if (!isnan(was) && !(now <= was * (1 + STORED_PRECISION)))
            finding_raise(finding, VERDICT_MORE_ERROR,
                          internf("%s went from %g to %g", figures[k].name, was, now));
    }
    return scored;
}

void judge_answers(struct comparison *comparison, struct finding *finding)
{
    const struct result *base = &finding->rows[BASE], *head = &finding->rows[HEAD];
    note_difference(comparison, "backend", base->backend, head->backend);
    if (base->map_crc32 != head->map_crc32) {
        /* Two programs read the same file, but a stored row may be older than an edit to it. */
        note_difference(comparison, internf("CRC of the map %s", finding->work.map),
                        base->map_crc32, head->map_crc32);
        finding_raise(finding, comparison->stored ? VERDICT_INCONCLUSIVE : VERDICT_CHANGED_ANSWERS,
                      "the maps differ");
        return;
    }
    bool scored = judge_error(finding);
    if (base->checksum == head->checksum)
        return;
    bool may_change = scored && comparison->rules.answers == ANSWERS_NO_WORSE;
    finding_raise(finding, may_change ? VERDICT_OK : VERDICT_CHANGED_ANSWERS,
                  internf("the checksum went from %016" PRIx64 " to %016" PRIx64, base->checksum,
                          head->checksum));
}

void judge_instructions(struct comparison *comparison, struct finding *finding)
{
    const struct result *base = &finding->rows[BASE], *head = &finding->rows[HEAD];
    const char *on[SIDES] = {base->instructions_backend, head->instructions_backend};
    double growth = 100 * (head->instructions / base->instructions - 1);
    if (isnan(base->instructions) || isnan(head->instructions)) {
        const char *lacks = side_words[isnan(head->instructions) ? HEAD : BASE];
        if (comparison->rules.instructions)
            finding_raise(finding, VERDICT_INCONCLUSIVE,
                          internf("%s has no instruction count", lacks));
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
