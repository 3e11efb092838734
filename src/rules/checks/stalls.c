#include "rules/blame/show.h"
#include "rules/knobs/suspicion.h"
#include "rules/rule.h"
#include "rules/suspects.h"

#include <math.h>

static void show_changed_lines(Finding *finding, const GPtrArray *fast, const GPtrArray *slow)
{
    enum { FEW = 2 };
    guint start = 0, tail = 0, shorter = MIN(fast->len, slow->len);
    while (start < shorter && g_str_equal(fast->pdata[start], slow->pdata[start]))
        start++;
    while (start + tail < shorter &&
           g_str_equal(fast->pdata[fast->len - 1 - tail], slow->pdata[slow->len - 1 - tail]))
        tail++;
    guint changed = MAX(fast->len, slow->len) - start - tail;
    if (shorter == 0 || changed == 0 || changed > FEW)
        return;
    Evidence *table =
        evidence_add(finding->evidence, EVIDENCE_TABLE,
                     "the two loops differ in %u of %u instructions", changed, slow->len);
    evidence_row(table, "faster", "slower", NULL);
    for (guint i = start; i < start + changed; i++)
        evidence_row(table, i + tail < fast->len ? fast->pdata[i] : "",
                     i + tail < slow->len ? slow->pdata[i] : "", NULL);
}

static void show_loops(Case *c, Finding *finding, const Attribution *attribution)
{
    const char *names[SIDES];
    const Loop *loops[SIDES];
    functions_of_gap(attribution, names);
    for (Side side = FAST; side < SIDES; side++)
        loops[side] = names[side]
                          ? case_ask(c, &loop_schema, attribution->subjects[side], names[side])
                          : NULL;
    if (loops[FAST] && loops[SLOW])
        show_changed_lines(finding, loops[FAST]->listing, loops[SLOW]->listing);
    if (loops[SLOW] && *loops[SLOW]->reloaded)
        evidence_add(finding->evidence, EVIDENCE_NOTE,
                     "the loop stores a value (%s) and loads it again; if one turn waits for the "
                     "last one's store, small changes in timing can move it a lot",
                     loops[SLOW]->reloaded);
}

static void check(Case *c, const Contrast *contrast)
{
    g_autoptr(Attribution) attribution = attribution_new(c, contrast);
    if (case_has_named_function(c) || !is_processor_bound(attribution, c))
        return;
    if (isnan(attribution->work_factor)) {
        case_report(c, OUTCOME_NOT_CHECKED, "%s", attribution->why_no_work);
        return;
    }
    g_auto(Blame) blame = blame_in(attribution, attribution->time);
    if (!work_is_the_same(attribution) || (blame.landing && blame.landing->kind == CODE_KERNEL))
        return;
    Finding *finding = case_report(
        c, OUTCOME_LIKELY, "no more instructions (%s) take %s the processor time",
        spell_change(attribution->work_factor).text, spell_ratio(attribution->cpu_factor).text);
    if (blame.culprit && blame.landing) {
        text_append(&finding->headline, ", in %s", function_in_words(blame.landing->name).text);
        show_blame(finding, attribution, &blame);
    }
    show_loops(c, finding, attribution);
    show_stall_suspects(c->report, finding);
    text_set(&finding->meaning,
             "the processor is held up, not given more to do; another model may differ");
}

const Rule rule_stalls = {
    .name = "stalls",
    .rank = RANK_SYMPTOM,
    .jobs = DIAGNOSING_JOBS,
    .summary = "The same instructions take more cycles",
    .help = "The instruction count accounts for less than a tenth of the extra time, so the "
            "processor spends longer on each. It may be waiting for memory, guessing branches "
            "wrongly, or fetching a loop that lies badly in memory; or one instruction was "
            "replaced by a slower one.\n"
            "The finding lists the suspects that were not ruled out.",
    .on_contrast = check,
};
