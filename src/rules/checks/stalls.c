#include "rules/blame/show.h"
#include "rules/rule.h"
#include "rules/suspects.h"

#include <math.h>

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
    if (blame.culprit) {
        text_append(&finding->headline, ", in %s", function_in_words(blame.landing->name).text);
        show_blame(finding, attribution, &blame);
    }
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
