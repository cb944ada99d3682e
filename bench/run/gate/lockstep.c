#include "run/gate/lockstep.h"

#include <math.h>
#include <stdlib.h>

#include "run/gate/round.h"
#include "support/progress.h"

#define FIRST_CONFIDENCE 0.95
#define CONFIRMING_CONFIDENCE 0.99
#define LEAST_CONFIRMING_ROUNDS 8 /* for a 99% interval */

struct entry {
    struct finding *finding; /* NULL once it is judged */
    struct figures ratios;
    bool confirming;
};

/* Of many cases, one will look slower by luck. So the rounds that raised the suspicion are set
 * aside, and fresh ones must show it again. */
static void suspect(struct entry *entry)
{
    entry->confirming = true;
    entry->ratios.count = 0;
}

/* Returns whether the case has its verdict. */
static bool judge(struct entry *entry, const struct gate_rules *rules)
{
    struct finding *finding = entry->finding;
    size_t rounds = entry->ratios.count;
    struct interval ratio = median_interval(
        entry->ratios.items, rounds, entry->confirming ? CONFIRMING_CONFIDENCE : FIRST_CONFIDENCE);
    if (rounds < (entry->confirming ? LEAST_CONFIRMING_ROUNDS : (size_t)rules->rounds))
        return false;
    finding->ratio = ratio;

    double forgiven = 1 + rules->tolerance / 100, never_passed = 1 + 2 * rules->tolerance / 100;
    bool last = rounds >= (size_t)rules->max_rounds;
    if (ratio.low > forgiven && !entry->confirming) {
        suspect(entry);
        return false;
    }
    if (ratio.low > forgiven)
        finding_raise(finding, VERDICT_SLOWER,
                      internf("%.1f%% slower, confirmed on %zu fresh pairs of processes",
                              100 * (ratio.middle - 1), rounds));
    else if (ratio.high < never_passed && (ratio.middle <= forgiven || last))
        finding_raise(finding, ratio.high < 1 / forgiven ? VERDICT_FASTER : VERDICT_OK, NULL);
    else if (last)
        finding_raise(finding, VERDICT_INCONCLUSIVE,
                      "the interval is too wide; raise --max-rounds or --tolerance");
    else
        return false;
    return true;
}

static void time_entry(struct gate_side sides[SIDES], struct entry *entry,
                       const struct gate_rules *rules, struct random *random)
{
    double ratio = round_time(sides, entry->finding, random);
    if (!isnan(ratio)) {
        APPEND(&entry->ratios, ratio);
        entry->finding->rounds++;
    }
    if (isnan(ratio) || judge(entry, rules))
        entry->finding = NULL;
}

void lockstep_run(struct gate_side sides[SIDES], struct comparison *comparison)
{
    size_t count = comparison->findings.count, waiting = count;
    struct entry *entries = allocate(count, sizeof *entries);
    struct random random = {0};
    for (size_t k = 0; k < count; k++)
        if (finding_is_sound(&comparison->findings.items[k]))
            entries[k].finding = &comparison->findings.items[k];

    for (int round = 0; waiting; round++) {
        progress_show(round / fmax(round + 1, comparison->rules.rounds),
                      internf("round %d: %zu cases", round + 1, waiting));
        waiting = 0;
        for (size_t k = 0; k < count; k++) {
            if (entries[k].finding)
                time_entry(sides, &entries[k], &comparison->rules, &random);
            waiting += entries[k].finding != NULL;
        }
        side_stop(&sides[BASE], comparison);
        side_stop(&sides[HEAD], comparison);
    }
    progress_clear();
    for (size_t k = 0; k < count; k++)
        free(entries[k].ratios.items);
    free(entries);
}
