#include "rules/knobs/sensitivity.h"

#include "rules/compare.h"
#include "rules/knobs/suspicion.h"

#include <math.h>

double layout_matters(const Case *c)
{
    return log1p(fmax(0.04, c->record->margin));
}

Finding *check_sensitivity(Case *c, Arm arm, double matters, const char *change,
                           const Sweep **sweep)
{
    *sweep = need_sweep(c, arm, matters);
    if (!*sweep)
        return NULL;
    Interval effect = sweep_effect(*sweep);
    if (!effect_is_present(effect, matters)) {
        report_no_effect(c, effect, matters, change);
        return NULL;
    }
    Finding *finding = case_report(c, OUTCOME_CONFIRMED, "%s", "");
    finding_set_figure(finding, "factor", exp(effect.estimate));
    finding_set_figure(finding, "share",
                       c->record->job == JOB_LAYOUT ? 1 - exp(-effect.estimate)
                                                    : fmin(1, effect.estimate / (2 * matters)));
    evidence_add(finding->evidence, EVIDENCE_NOTE, "the worst, %d, against the best, %d: %s",
                 (*sweep)->worst, (*sweep)->best,
                 effect_in_words(effect, (*sweep)->at_best.count).text);
    return finding;
}

double worth_sweeping(const Case *c, int subject, bool loosely)
{
    return c->record->job == JOB_LAYOUT
               ? layout_matters(c)
               : luck_of_the_draw(c, subject, loosely && !report_has_contrast(c->report)) / 2;
}

void show_placement(Case *c, Finding *finding, const Sweep *sweep, int limit, const char *what)
{
    if (!sweep || sweep->values.count == 0 || (!finding && c->record->job != JOB_LAYOUT))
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
