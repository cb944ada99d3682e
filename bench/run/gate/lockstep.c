#include "run/gate/lockstep.h"

#include <math.h>

#include "support/interrupt.h"
#include "support/progress.h"

/* With these, on a shared 2-core VM and half the time beside a busy loop, 60 runs of the suite `ci`
 * raised no false alarm, and 20 of 20 caught 5% more work in one case. Comparing stored times with
 * a U test raised one in over a third of the runs there. */
#define FIRST_CONFIDENCE 0.95
#define CONFIRMING_CONFIDENCE 0.99
#define LEAST_CONFIRMING_ROUNDS 8 /* for a 99% interval */

struct timed_case {
    struct finding *finding; /* NULL once it is judged */
    struct figures ratios;
    bool confirming;
};

/* Returns whether the case has its verdict. */
static bool judge(struct timed_case *timed, const struct gate_rules *rules)
{
    struct finding *finding = timed->finding;
    size_t rounds = timed->ratios.count;
    struct interval ratio = median_interval(
        timed->ratios.items, rounds, timed->confirming ? CONFIRMING_CONFIDENCE : FIRST_CONFIDENCE);
    finding->ratio = ratio;
    if (rounds < (timed->confirming ? LEAST_CONFIRMING_ROUNDS : (size_t)rules->rounds))
        return false;

    double forgiven = 1 + rules->tolerance / 100, never_passed = 1 + 2 * rules->tolerance / 100;
    bool last = rounds >= (size_t)rules->max_rounds;
    if (ratio.low > forgiven && !timed->confirming) {
        /* Of many cases, one will look slower by luck. So the rounds that raised the suspicion are
         * set aside, and fresh ones must show it again. */
        timed->confirming = true;
        timed->ratios.count = 0;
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

static void time_once(struct gate_side sides[SIDES], struct timed_case *timed,
                      const struct gate_rules *rules, struct random *random)
{
    double ratio = round_time(sides, timed->finding, rules->tolerance, random);
    if (!isnan(ratio)) {
        APPEND(&timed->ratios, ratio);
        timed->finding->rounds++;
    }
    if (isnan(ratio) || judge(timed, rules))
        timed->finding = NULL;
}

void lockstep_run(struct gate_side sides[SIDES], struct comparison *comparison)
{
    struct ITEMS_OF(struct timed_case) cases = {0};
    FOR_EACH (finding, &comparison->findings)
        if (finding_is_sound(finding))
            APPEND(&cases, (struct timed_case){.finding = finding});
    size_t waiting = cases.count;
    struct random random = {0};

    for (int round = 0; waiting && !interrupted(); round++) {
        progress_show(round / fmax(round + 1, comparison->rules.rounds),
                      internf("round %d: %zu cases", round + 1, waiting));
        waiting = 0;
        FOR_EACH (timed, &cases) {
            if (timed->finding && !interrupted())
                time_once(sides, timed, &comparison->rules, &random);
            waiting += timed->finding != NULL;
        }
        side_stop(&sides[BASE], comparison);
        side_stop(&sides[HEAD], comparison);
    }
    progress_clear();
    FOR_EACH (timed, &cases)
        if (timed->finding)
            finding_raise(timed->finding, VERDICT_INCONCLUSIVE, NULL);
}
