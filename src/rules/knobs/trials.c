#include "rules/knobs/trials.h"

#include "rules/rule.h"
#include "stats/summary.h"

#include <math.h>

const Trial *need_trial(Case *c, Arm base, Arm other, double matters)
{
    g_autofree char *key = design_to_key(&(Design){c->metric, matters, base, other, NULL});
    return case_need(c, &trial_schema, other.subject, key);
}

const Sweep *need_sweep(Case *c, Arm arm, double matters)
{
    g_autofree char *key = design_to_key(&(Design){c->metric, matters, arm, arm, NULL});
    return case_need(c, &sweep_schema, arm.subject, key);
}

const Sweep *ask_sweep(Case *c, Arm arm, double matters)
{
    g_autofree char *key = design_to_key(&(Design){c->metric, matters, arm, arm, NULL});
    return case_ask(c, &sweep_schema, arm.subject, key);
}

Interval trial_effect(const Trial *trial)
{
    return effect_of(&trial->base, &trial->other);
}

Interval sweep_effect(const Sweep *sweep)
{
    return effect_of(&sweep->at_best, &sweep->at_worst);
}

Phrase effect_in_words(Interval effect, size_t pairs)
{
    g_autofree char *words = g_strdup_printf(
        "%s (%s to %s, %zu pairs)", spell_ratio(exp(effect.estimate)).text,
        spell_ratio(exp(effect.low)).text, spell_ratio(exp(effect.high)).text, pairs);
    return phrase_of(words, 70);
}

void report_no_effect(Case *c, Interval effect, double matters, const char *change)
{
    /* Short of what matters, a bound within twice that is still worth having. */
    if (effect.high < 2 * matters && effect.estimate < matters)
        case_report(c, OUTCOME_RULED_OUT, "%s makes a difference of %s at most", change,
                    spell_share(expm1(fmax(effect.high, -effect.low))).text);
    else
        case_report(c, OUTCOME_INCONCLUSIVE,
                    "%s may make a difference of up to %s; --budget %.0f would narrow that", change,
                    spell_share(expm1(effect.high)).text, 3 * c->record->budget);
}

Finding *check_gap_goes(Case *c, const Contrast *contrast, const Arm arms[SIDES], const char *state)
{
    const Comparison *comparison = contrast->comparison;
    double gap = log(contrast->factor),
           least_gap = fmin(fabs(log(comparison->low)), fabs(log(comparison->high)));
    const Trial *trial = need_trial(c, arms[FAST], arms[SLOW], gap / 3);
    if (!trial)
        return NULL;
    Interval left = trial_effect(trial);
    Phrase words = effect_in_words(left, trial->base.count);
    double share = fmin(1, 1 - left.estimate / gap);
    /* What is left must be surely less than what was there. */
    if (share < 0.3 || !(left.high < fmax(least_gap, 0.7 * gap))) {
        if (left.low > 0.4 * gap && share < 0.3)
            case_report(c, OUTCOME_RULED_OUT, "%s the gap is still %s", state,
                        spell_ratio(exp(left.estimate)).text);
        else
            case_report(c, OUTCOME_INCONCLUSIVE,
                        "%s the gap is %s; --budget %.0f would narrow that", state, words.text,
                        3 * c->record->budget);
        return NULL;
    }
    Finding *finding = case_report(c, OUTCOME_CONFIRMED, "%s", "");
    finding_set_figure(finding, "share", share);
    finding_set_figure(finding, "left", exp(left.estimate));
    evidence_add(finding->evidence, EVIDENCE_NOTE, "%s the gap of %s becomes %s", state,
                 spell_ratio(contrast->factor).text, words.text);
    return finding;
}

Finding *check_knob_matters(Case *c, Arm arm, double matters, const char *change, double *factor)
{
    const Trial *trial = need_trial(c, as_it_is(arm.subject), arm, fabs(matters));
    if (!trial)
        return NULL;
    Interval effect = matters > 0 ? trial_effect(trial) : effect_reversed(trial_effect(trial));
    if (!effect_is_present(effect, fabs(matters))) {
        report_no_effect(c, effect, fabs(matters), change);
        return NULL;
    }
    *factor = exp(effect.estimate);
    Finding *finding = case_report(c, OUTCOME_CONFIRMED, "%s", "");
    finding_set_figure(finding, "share", 1 - 1 / *factor);
    finding_set_figure(finding, "factor", *factor);
    Evidence *note = evidence_add(finding->evidence, EVIDENCE_NOTE, "%s makes it %s by %s", change,
                                  matters > 0 ? "slower" : "faster",
                                  effect_in_words(effect, trial->base.count).text);
    double before = median(&trial->base_faults), after = median(&trial->other_faults);
    if (before > 2 * after)
        text_append(&note->caption, ", and page faults go from %s to %s",
                    spell_count(round(before)).text, spell_count(round(after)).text);
    return finding;
}

void show_sweep(GPtrArray *evidence, const Sweep *sweep, int limit, const char *caption)
{
    Evidence *plot = evidence_add(evidence, EVIDENCE_PLOT, "%s", caption);
    text_set(&plot->unit, "x");
    for (size_t i = 0; i < sweep->values.count && sweep->values.at[i] < limit; i++) {
        numbers_add(&plot->xs, sweep->values.at[i]);
        numbers_add(&plot->ys, sweep->costs.at[i]);
    }
}
