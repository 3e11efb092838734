#include "diagnosis/outcome.h"

#include "rules/case.h"

#include <math.h>

static bool is_proven(Proof proof)
{
    return (proof.basis == BASIS_EXPERIMENT || proof.basis == BASIS_COUNT) &&
           !(proof.explained.low <= 0);
}

static Outcome outcome_of(Stance stance, Proof proof)
{
    if (stance == STANCE_FOR)
        return is_proven(proof) ? OUTCOME_CONFIRMED : OUTCOME_LIKELY;
    if (stance == STANCE_AGAINST && is_tight_bound(proof.explained.high))
        return OUTCOME_RULED_OUT;
    return stance == STANCE_UNTESTED ? OUTCOME_NOT_CHECKED : OUTCOME_INCONCLUSIVE;
}

void outcome_decide(Finding *finding)
{
    finding->outcome = outcome_of(finding->stance, finding->proof);
    if (finding_is_found(finding) && isfinite(finding->proof.explained.estimate))
        finding_set_figure(finding, "explained", fmin(1, finding->proof.explained.estimate));
}

/* Causes add up. A root acts through them, so it does not add to them. */
double explained_by_causes(const Report *report, int question, Rank rank, const char *except)
{
    double by_root = 0, by_causes = 0;
    FOR_EACH (const Finding, finding, report->findings) {
        if (finding->question != question || finding->outcome != OUTCOME_CONFIRMED ||
            finding->rank > MIN(rank, RANK_CAUSE) || g_strcmp0(finding->rule, except) == 0)
            continue;
        double share = fmax(0, finding->proof.explained.estimate);
        if (finding->rank == RANK_CAUSE)
            by_causes += share;
        else
            by_root = fmax(by_root, share);
    }
    return fmin(1, fmax(by_root, by_causes));
}
