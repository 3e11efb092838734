#include "rules/blame/show.h"
#include "rules/rule.h"

static void check(Case *c, const Contrast *contrast)
{
    g_autoptr(Attribution) attribution = attribution_new(c, contrast);
    if (case_has_named_function(c) || !is_processor_bound(attribution, c))
        return;
    if (!attribution->time) {
        case_report(c, OUTCOME_NOT_CHECKED, "%s", attribution->why_no_time);
        return;
    }
    g_auto(Blame) blame = blame_in(attribution, attribution->time);
    if (!blame.culprit) {
        case_report(
            c, OUTCOME_INCONCLUSIVE,
            "no one function holds the extra time clearly; a larger --budget gives more samples");
        show_largest_changes(c->report->evidence, attribution, attribution->time);
        return;
    }
    /* stalls says the same, and more. */
    if (work_is_the_same(attribution) && blame.landing->kind != CODE_KERNEL)
        return;
    Finding *finding = case_report(c, OUTCOME_LIKELY, "the extra time is in %s",
                                   function_in_words(blame.landing->name).text);
    if (blame.culprit != blame.landing)
        text_append(&finding->headline, ", under %s", function_in_words(blame.culprit->name).text);
    show_blame(finding, attribution, &blame);
    text_set(&finding->meaning, "this says where the time went, and not why");
}

const Rule rule_slower_function = {
    .name = "slower-function",
    .rank = RANK_SYMPTOM,
    .jobs = DIAGNOSING_JOBS,
    .summary = "The time went into this function; the mechanism is unknown",
    .help = "Both commands were sampled, and one function holds at least three tenths of the extra "
            "time, by more than sampling error. Times are compared, not shares of time, and a "
            "compiler's clones count as the function they came from.\n"
            "It is reported when no cause names a function. The \"not checked\" lines say what "
            "would allow more: usually valgrind, a build with -g, or a larger --budget.",
    .on_contrast = check,
};
