#include "rules/placement/sensitivity.h"

#include "rules/suspicion.h"

#include <math.h>

Stakes stakes_of_any_placement(const Case *c)
{
    double matters = log1p(fmax(0.04, c->record->margin));
    return (Stakes){matters, fmax(6 * matters, log(1.25))};
}

Stakes stakes_of_sweep(const Case *c, int subject, bool loosely)
{
    if (case_aims_at(c, AIM_PLACEMENT))
        return stakes_of_any_placement(c);
    double luck = luck_of_the_draw(c, subject, loosely && !case_has_contrast(c));
    return (Stakes){luck / 2, luck};
}

Finding *check_sensitivity(Case *c, Arm arm, Stakes stakes, const char *change, const Sweep **sweep)
{
    *sweep = need_sweep(c, arm);
    if (!*sweep)
        return NULL;
    Interval effect = sweep_effect(*sweep);
    if (!effect_is_present(effect, stakes.matters)) {
        report_flat_sweep(c, *sweep, stakes.in_question, change);
        return NULL;
    }
    double share = case_aims_at(c, AIM_PLACEMENT) ? -expm1(-effect.estimate)
                                                  : fmin(1, effect.estimate / stakes.in_question);
    /* Each kind of placement has an effect of its own, and none makes another needless. */
    Finding *finding = case_support(
        c, proof_of(BASIS_EXPERIMENT, case_aims_at(c, AIM_PLACEMENT) ? NAN : share), "%s", "");
    finding_set_figure(finding, "factor", exp(effect.estimate));
    finding_set_figure(finding, "share", share);
    evidence_add(finding->evidence, EVIDENCE_NOTE, "the worst, %d, against the best, %d: %s",
                 (*sweep)->worst, (*sweep)->best,
                 effect_in_words(effect, (*sweep)->at_best.count).text);
    return finding;
}

void show_placement(Case *c, Finding *finding, const Sweep *sweep, int limit, const char *what)
{
    if (!sweep || sweep->values.count == 0 || (!finding && !case_aims_at(c, AIM_PLACEMENT)))
        return;
    size_t last = sweep->values.count - 1;
    while (last > 0 && sweep->values.at[last] >= limit)
        last--;
    g_autofree char *caption =
        g_strdup_printf("time by %s, %d to %d", what, sweep->values.at[0], sweep->values.at[last]);
    if (!finding && record_subject_count(c->record) > 1)
        text_append(&caption, ", for %s", case_name(c, sweep->subject).text);
    show_sweep(finding ? finding->evidence : c->report->evidence, sweep, limit, caption);
}
