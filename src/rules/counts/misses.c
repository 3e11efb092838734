#include "rules/counts/misses.h"

#include "rules/blame/show.h"
#include "rules/counts/rows_that_matter.h"
#include "rules/knobs/suspicion.h"
#include "rules/series/counters.h"

#include <math.h>

static const double USUAL_HERTZ = 3e9;

void check_missed_rows(Case *c, unsigned kinds)
{
    g_auto(Sheet) sheet = sheet_of(c->record);
    Swing swing;
    if (!find_row_that_matters(c, &sheet, kinds, &swing))
        return;
    Swing work = swing_between(&sheet, ROW_IR, swing.from, swing.to);
    if (fabs(swing.cost) < fabs(work.cost) / 2 ||
        fabs(log(swing.ratio)) < 2 * fabs(log(work.ratio)))
        case_report(c, OUTCOME_RULED_OUT, "%s changes, but the change in work outweighs it",
                    row_names[swing.row].name);
    else
        report_row(c, &sheet, swing, OUTCOME_LIKELY);
}

static double extra_in(const Counts *const counts[SIDES], int row)
{
    int fast = row_event(counts[FAST], row), slow = row_event(counts[SLOW], row);
    return fast < 0 || slow < 0 ? 0
                                : count_of(&counts[SLOW]->totals, (size_t)slow) -
                                      count_of(&counts[FAST]->totals, (size_t)fast);
}

static double simulated_share(const Case *c, const Attribution *attribution, unsigned kinds,
                              int *costliest)
{
    double cycles = 0, most = -INFINITY;
    for (int row = 0; row < ROW_COUNT; row++) {
        double cost = extra_in(attribution->counts, row) * row_names[row].penalty;
        if (!(kinds & 1U << row_names[row].kind))
            continue;
        cycles += cost;
        *costliest = cost > most ? row : *costliest;
        most = fmax(most, cost);
    }
    return cycles / (USUAL_HERTZ * record_typical(c->record, attribution->subjects[FAST], "cpu") *
                     (attribution->cpu_factor - 1));
}

static Finding *report(Case *c, const Attribution *attribution, int row, Outcome outcome,
                       double share)
{
    g_autoptr(CostGraph) graph = attribution_graph_of(attribution, row);
    g_auto(Blame) blame = blame_in(attribution, graph);
    const double *misses = blame.landing ? blame.landing->total : graph->root->total;
    Finding *finding = case_report(
        c, outcome, "%s has %s %s, up from %s",
        blame.landing ? function_in_words(blame.landing->name).text : case_name(c, c->subject).text,
        spell_count(misses[SLOW]).text, row_names[row].words, spell_count(misses[FAST]).text);
    if (blame.culprit)
        show_blame(finding, attribution, &blame);
    finding_set_figure(finding, "share", fmin(1, share));
    evidence_add(finding->evidence, EVIDENCE_NOTE,
                 "at %.0f cycles each they could cost %s of the gap; they are simulated%s",
                 row_names[row].penalty, share >= 0.9 ? "all" : spell_share(share).text,
                 outcome == OUTCOME_CONFIRMED ? ", and the processor's counters agree"
                                              : ", on a simpler processor than yours");
    return finding;
}

Finding *check_misses(Case *c, const Contrast *contrast, unsigned kinds, const char *counter,
                      int *row)
{
    g_autoptr(Attribution) attribution = attribution_new(c, contrast);
    if (!gap_may_be_stalls(attribution, c) || !attribution->work_is_fixed ||
        (attribution->time && !gap_is_in_user_code(attribution)))
        return NULL;
    CounterGap gap;
    bool has_counters = counter_gap_of(c->record, contrast, &gap);
    double counted = !has_counters
                         ? NAN
                         : (kinds == 1U << ROW_BRANCH_MISSES ? gap.branch_share : gap.cache_share);
    /* The processor's count of cache misses is of the last level only, so it cannot rule them out.
     */
    if (counted < 0.1 && kinds == 1U << ROW_BRANCH_MISSES) {
        case_report(c, OUTCOME_RULED_OUT, "by the processor's count they cost %s of the gap",
                    spell_share(fmax(counted, 0)).text);
        return NULL;
    }
    const char *why_not =
        attribution->work ? attribution_simulate(attribution, c) : attribution->why_no_work;
    if (why_not && counted >= 0.3) {
        Finding *finding =
            case_report(c, OUTCOME_CONFIRMED, "%s has enough more %s to cost the extra cycles",
                        case_name(c, c->subject).text, counter);
        finding_set_figure(finding, "share", fmin(1, counted));
        show_counters(c, finding, contrast);
        return finding;
    }
    double share = why_not ? NAN : simulated_share(c, attribution, kinds, row);
    if (why_not)
        case_report(c, OUTCOME_NOT_CHECKED, "%s", why_not);
    else if (share < 0.3)
        case_report(c, share < 0.15 ? OUTCOME_RULED_OUT : OUTCOME_INCONCLUSIVE,
                    "in simulation they could cost %s of the gap",
                    spell_share(fmax(share, 0)).text);
    return share >= 0.3 ? report(c, attribution, *row,
                                 counted >= 0.3 ? OUTCOME_CONFIRMED : OUTCOME_LIKELY, share)
                        : NULL;
}
