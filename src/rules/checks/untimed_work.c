#include "rules/blame/samples.h"
#include "rules/blame/show.h"
#include "rules/region/emptiness.h"
#include "rules/rule.h"

static void check_span(Case *c, const Span *span)
{
    Occupancy occupancy;
    Finding *finding = check_fate(c, span, WORK_MOVED, &occupancy);
    if (!finding || !occupancy.outsider)
        return;
    text_printf(
        &finding->headline, "%s runs %s, for %s", function_in_words(occupancy.outsider->name).text,
        occupancy.outsider_is_after ? "after the second timer" : "only before the first timer",
        spell_seconds(occupancy.outsider_seconds).text);
    text_set(&finding->function, occupancy.outsider->name);
    text_set(&finding->file, occupancy.outsider->file);
    finding->line =
        busiest_line(record_find(c->record, &profile_schema, c->subject, REGION_PROFILE),
                     occupancy.outsider->name);
    text_printf(&finding->meaning, "the figure leaves the work out; the work takes about %s",
                spell_seconds(occupancy.outsider_seconds).text);
    text_set(&finding->advice, occupancy.outsider_is_after
                                   ? "the compiler put it off until its result was needed: store "
                                     "that in a volatile variable before the second timer"
                                   : "the compiler reused an earlier result: read the inputs from "
                                     "a volatile variable after the first timer");
}

static void check(Case *c, int subject)
{
    for_each_span(c, subject, check_span);
}

const Rule rule_untimed_work = {
    .name = "untimed-work",
    .rank = RANK_ROOT,
    .jobs = IN_JOB(JOB_EXPLAIN),
    .summary = "The work runs outside the timers",
    .help =
        "To a compiler, a timer call is just a call. Work with no side effects may be done before "
        "the first, by reusing a warm-up's result, or put off until after the second.\n"
        "benchwhy notes each of the program's timer calls, finds the pair whose difference it "
        "printed, and sets samples against them. The rule fires when next to nothing runs between "
        "them, and what the source has there runs elsewhere. Timing by rdtsc cannot be seen.\n"
        "Read the inputs from a volatile variable after the first timer, and store the result in "
        "one before the second.",
    .on_subject = check,
};
