#include "rules/blame/show.h"
#include "rules/rule.h"

#include <math.h>

static Finding *report_instructions(Case *c, const Attribution *attribution, const Blame *blame)
{
    const Node *worker = blame->by_change ? blame->landing : blame->culprit;
    const Node *counted = cost_graph_find(attribution->work, node_holder(worker));
    const double *total = counted ? counted->total : attribution->work->root->total;
    g_autofree char *who = g_strdup(function_in_words(blame->culprit->name).text);
    if (blame->by_change)
        text_append(&who, " changed, and %s", function_in_words(node_holder(worker)).text);
    else if (*worker->host)
        text_append(&who, " does more, so %s", function_in_words(worker->host).text);
    return case_report(c, OUTCOME_CONFIRMED, "%s runs %s instructions, up from %s", who,
                       spell_count(total[SLOW]).text, spell_count(total[FAST]).text);
}

static void advise(Finding *finding, const Attribution *attribution, const Blame *blame)
{
    Phrase name = function_in_words(blame->culprit->name);
    text_set(&finding->meaning, "the difference is real work, and will show on any machine");
    if (change_of(attribution->code, blame->culprit) == CHANGE_NONE)
        text_printf(&finding->advice, "look at the input or arguments that reach %s", name.text);
    else
        text_printf(&finding->advice, "read what changed in %s", name.text);
}

static void confirm(Case *c, const Attribution *attribution, const Blame *blame)
{
    g_autofree char *calls = blame->called ? calls_in_words(blame) : NULL;
    Finding *finding = calls ? case_report(c, OUTCOME_CONFIRMED, "%s", calls)
                             : report_instructions(c, attribution, blame);
    show_blame(finding, attribution, blame);
    evidence_add(
        finding->evidence, EVIDENCE_NOTE, "in all, %s the instructions and %s the processor time",
        spell_ratio(attribution->work_factor).text, spell_ratio(attribution->cpu_factor).text);
    advise(finding, attribution, blame);
}

/* A few more instructions can cost much more time, when each is a system call. */
static bool makes_more_system_calls(const Blame *sampled)
{
    const Node *called = sampled->called;
    return called && !node_is_own(sampled->landing) &&
           called->calls[SLOW] >= 2 * called->calls[FAST] + 100;
}

/* Counts can point the wrong way, so time and instructions must have grown in the same place. */
static bool grew_in_both(const Blame *blame, const CostGraph *other)
{
    if (!blame->culprit)
        return false;
    for (guint i = blame->trail->len; i-- > 0;) {
        const Node *node = blame->trail->pdata[i],
                   *twin = cost_graph_find(other, node_holder(node));
        if (twin && growth_share(other, twin->total) >= 0.2)
            return true;
        if (twin && node_is_own(node))
            break;
    }
    return false;
}

static void report_uncounted(Case *c, const Attribution *attribution, const Blame *sampled)
{
    bool is_counted = work_share(attribution) >= 0.3;
    if (!sampled->culprit || !(sampled->by_change || is_counted)) {
        case_report(c, OUTCOME_NOT_CHECKED, "%s", attribution->why_no_work);
        return;
    }
    Finding *finding =
        sampled->by_change
            ? case_report(c, OUTCOME_LIKELY,
                          "%s changed, and more time goes into %s, which did not",
                          function_in_words(sampled->culprit->name).text,
                          function_in_words(sampled->landing->name).text)
            : case_report(c, OUTCOME_CONFIRMED, "%s the instructions run, and the time is in %s",
                          spell_ratio(attribution->work_factor).text,
                          function_in_words(sampled->culprit->name).text);
    show_blame(finding, attribution, sampled);
    evidence_add(finding->evidence, EVIDENCE_NOTE, "calls were not counted: %s",
                 attribution->why_no_work);
    advise(finding, attribution, sampled);
}

static void check(Case *c, const Contrast *contrast)
{
    g_autoptr(Attribution) attribution = attribution_new(c, contrast);
    g_auto(Blame) sampled = blame_in(attribution, attribution->time);
    g_auto(Blame) counted = blame_in(attribution, attribution->work);
    Phrase change = spell_change(attribution->work_factor);
    bool is_enough = work_share(attribution) >= 0.3;
    if (!is_processor_bound(attribution, c)) {
        case_report(c, OUTCOME_RULED_OUT, "processor time %s, too little for the gap",
                    spell_change(attribution->cpu_factor).text);
    } else if ((is_enough && grew_in_both(&sampled, attribution->work)) ||
               makes_more_system_calls(&sampled)) {
        confirm(c, attribution, &sampled);
    } else if (is_enough && counted.culprit &&
               (!sampled.culprit || grew_in_both(&counted, attribution->time))) {
        confirm(c, attribution, &counted);
    } else if (work_is_the_same(attribution)) {
        case_report(c, OUTCOME_RULED_OUT, "instructions %s", change.text);
    } else if (!attribution->work) {
        report_uncounted(c, attribution, &sampled);
    } else if (is_enough && !counted.culprit) {
        Finding *finding =
            case_report(c, OUTCOME_CONFIRMED, "%s the instructions run, spread over many functions",
                        spell_ratio(attribution->work_factor).text);
        show_largest_changes(finding->evidence, attribution, attribution->work);
    } else {
        case_report(c, OUTCOME_INCONCLUSIVE,
                    "instructions %s, but %s; more runs would not change that", change.text,
                    is_enough ? "not where the time went" : "that is a small part of the gap");
    }
}

const Rule rule_more_work = {
    .name = "more-work",
    .rank = RANK_CAUSE,
    .jobs = DIAGNOSING_JOBS,
    .summary = "A function runs more, or makes others run more",
    .help = "The slower command executes more instructions, enough to account for at least three "
            "tenths of its extra processor time. That is counted exactly, under valgrind or by the "
            "processor. Without counts it is only likely, from samples and from whose machine "
            "code changed.\n"
            "The function named is the one at fault, which is often not where the time lands. "
            "benchwhy follows the growth down the calls, then climbs back for as long as a "
            "function is merely called more often, or has not changed.\n"
            "Read what changed in that function. If its code is the same in both, the input or the "
            "arguments differ.",
    .on_contrast = check,
};
