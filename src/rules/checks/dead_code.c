#include "rules/blame/show.h"
#include "rules/region/emptiness.h"
#include "rules/rule.h"

static void check_span(Case *c, const Span *span)
{
    Occupancy occupancy;
    Finding *finding = check_fate(c, span, WORK_DELETED, &occupancy);
    if (!finding)
        return;
    text_set(&finding->headline, "nothing runs between the timers: the compiler removed the work");
    if (!*span->source && occupancy.outsider && occupancy.outsider_seconds > 0.002)
        evidence_add(finding->evidence, EVIDENCE_NOTE,
                     "if the work is %s, which runs outside them, it was moved and not removed; a "
                     "build with -g would tell",
                     function_in_words(occupancy.outsider->name).text);
    text_set(&finding->advice, "use the result, as by storing it in a volatile variable before the "
                               "second timer, and read the inputs from one after the first");
}

static void check(Case *c, int subject)
{
    for_each_span(c, subject, check_span);
}

const Rule rule_dead_code = {
    .name = "dead-code", .rank = RANK_ROOT, .jobs = IN_JOB(JOB_EXPLAIN), .on_subject = check};
