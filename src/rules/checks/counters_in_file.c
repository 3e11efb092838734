/* Two blocks of `perf stat` settle between more-work, the misses and stalls in one go. */
#include "rules/rule.h"
#include "rules/series/counters.h"
#include "rules/series/differences.h"
#include "rules/suspects.h"

#include <math.h>

static Finding *report_as(Case *c, const char *rule, Finding *finding, const Contrast *contrast)
{
    text_set(&finding->rule, rule);
    if (finding_is_found(finding)) {
        show_counters(c, finding, contrast);
        suggest_comparing(c, finding, contrast->fast, contrast->slow);
    }
    return finding;
}

static bool check_misses(Case *c, const Contrast *contrast, const char *rule, const char *events,
                         double share)
{
    if (share >= 0.5)
        finding_set_figure(report_as(c, rule,
                                     case_report(c, OUTCOME_LIKELY,
                                                 "%s has enough more %s to cost the extra cycles",
                                                 case_name(c, contrast->slow).text, events),
                                     contrast),
                           "share", fmin(1, share));
    else if (share < 0.1)
        report_as(c, rule,
                  case_report(c, OUTCOME_RULED_OUT, "they could cost %s of the gap",
                              spell_share(fmax(0, share)).text),
                  contrast);
    return share >= 0.5;
}

static void check_pair(Case *c, const Contrast *contrast)
{
    CounterGap gap;
    if (!counter_gap_of(c->record, contrast, &gap))
        return;
    Phrase slow = case_name(c, contrast->slow), fast = case_name(c, contrast->fast);
    if (gap.work_share >= 0.3) {
        Finding *finding = case_report(
            c, OUTCOME_LIKELY, "%s runs %s the instructions of %s, in %s the %s", slow.text,
            spell_ratio(gap.instructions).text, fast.text, spell_ratio(gap.cycles).text, gap.clock);
        finding_set_figure(report_as(c, "more-work", finding, contrast), "share",
                           fmin(1, gap.work_share));
        return;
    }
    report_as(
        c, "more-work",
        case_report(c, OUTCOME_RULED_OUT, "instructions %s", spell_change(gap.instructions).text),
        contrast);
    bool branches =
        check_misses(c, contrast, "branch-misses", "mispredicted branches", gap.branch_share);
    if (check_misses(c, contrast, "cache-misses", "cache misses", gap.cache_share) || branches)
        return;
    Finding *finding =
        case_report(c, OUTCOME_LIKELY, "%s takes %s the %s of %s, for %s instructions", slow.text,
                    spell_ratio(gap.cycles).text, gap.clock, fast.text,
                    gap.instructions > 0.98 ? "the same" : "fewer");
    show_stall_suspects(c->report, report_as(c, "stalls", finding, contrast));
    text_set(&finding->meaning,
             "the processor is held up, not given more to do; a relink may reverse it");
}

static void check(Case *c)
{
    /* One run of each has no interval, but counters of whole runs seldom wander by this much. */
    const double beyond_noise = 1.05;
    FOR_EACH (const Comparison, comparison, c->report->comparisons) {
        bool is_slower = comparison->ratio > 1;
        Contrast contrast = {comparison, is_slower ? comparison->subject : comparison->base,
                             is_slower ? comparison->base : comparison->subject,
                             exp(fabs(log(comparison->ratio)))};
        c->subject = contrast.slow;
        c->metric = comparison->metric;
        if (comparison->judged && (verdict_differs(comparison->verdict) ||
                                   (isnan(comparison->low) && contrast.factor > beyond_noise)))
            check_pair(c, &contrast);
    }
}

const Rule rule_counters_in_file = {
    .name = "stalls", .rank = RANK_CAUSE, .jobs = IN_JOB(JOB_READ), .on_record = check};
