#include "results/comparison.h"
#include "support/words.h"

#include <math.h>

const char *const side_words[SIDES] = {"base", "head"};

const char *const verdict_words[] = {
    [VERDICT_OK] = "ok",
    [VERDICT_FASTER] = "faster",
    [VERDICT_NEW] = "new",
    [VERDICT_SKIPPED] = "skipped",
    [VERDICT_INCONCLUSIVE] = "inconclusive",
    [VERDICT_SLOWER] = "slower",
    [VERDICT_MORE_INSTRUCTIONS] = "more instructions",
    [VERDICT_OVER_BUDGET] = "over budget",
    [VERDICT_MORE_ERROR] = "more error",
    [VERDICT_CHANGED_ANSWERS] = "changed answers",
    [VERDICT_MISSING] = "missing",
    [VERDICT_FAILED] = "failed",
};

const char *const outcome_words[] = {"passed", "inconclusive", "failed"};

enum gate_outcome verdict_outcome(enum verdict verdict)
{
    if (verdict == VERDICT_INCONCLUSIVE)
        return OUTCOME_INCONCLUSIVE;
    return verdict < VERDICT_INCONCLUSIVE ? OUTCOME_PASSED : OUTCOME_FAILED;
}

enum gate_outcome comparison_outcome(const struct comparison *comparison)
{
    enum verdict worst = comparison->failures.count ? VERDICT_FAILED : VERDICT_OK;
    bool compared = false;
    if (comparison->interrupted && worst < VERDICT_INCONCLUSIVE)
        worst = VERDICT_INCONCLUSIVE;
    FOR_EACH (finding, &comparison->findings) {
        worst = finding->verdict > worst ? finding->verdict : worst;
        compared |= finding->has[BASE] && finding->has[HEAD];
    }
    return compared || worst > VERDICT_INCONCLUSIVE ? verdict_outcome(worst) : OUTCOME_INCONCLUSIVE;
}

const char *comparison_summary(const struct comparison *comparison)
{
    size_t tally[VERDICT_FAILED + 1] = {0};
    FOR_EACH (finding, &comparison->findings)
        tally[finding->verdict]++;
    enum gate_outcome outcome = comparison_outcome(comparison);
    const char *counts = NULL, *summary = capitalised(outcome_words[outcome]);
    for (int verdict = VERDICT_FAILED; verdict >= 0; verdict--)
        if (tally[verdict])
            counts =
                join_words(counts, ", ", textf("%zu %s", tally[verdict], verdict_words[verdict]));
    if (counts)
        summary = textf("%s: %s", summary, counts);
    if (comparison->interrupted)
        return textf("%s. Interrupted, so these results are partial.", summary);
    bool idle = outcome == OUTCOME_INCONCLUSIVE && !tally[VERDICT_INCONCLUSIVE];
    return textf("%s.%s", summary, idle ? " No case was compared." : "");
}

bool finding_is_sound(const struct finding *finding)
{
    return finding->has[BASE] && finding->has[HEAD] && finding->verdict < VERDICT_INCONCLUSIVE;
}

double finding_ratio(const struct comparison *comparison, const struct finding *finding)
{
    return comparison->stored ? finding->rows[HEAD].ns / finding->rows[BASE].ns
                              : finding->ratio.middle;
}

double finding_noise(const struct finding *finding)
{
    return fmax(finding->ratio.high, 1 / finding->ratio.low) - 1;
}
