#include "formats/facts.h"
#include "rules/rule.h"

static void check(Case *c, int subject)
{
    const GPtrArray *facts = record_subject(c->record, subject)->facts;
    const char *sign = facts_get(facts, FACT_DEBUG);
    if (!sign && facts_get(facts, FACT_DEBUG_HARNESS))
        case_report(c, OUTCOME_INCONCLUSIVE,
                    "the DEBUG warning is about the harness's library, which Debian ships that "
                    "way; benchwhy explain looks at your own code");
    /* A whole file usually shares one build. */
    const Finding *earlier = report_found(c->report, c->rule->name);
    if (!sign || (earlier && g_str_equal(earlier->headline, sign)))
        return;
    Finding *finding = case_report(c, OUTCOME_LIKELY, "%s", sign);
    text_set(&finding->meaning, "these figures say little about a release build");
    text_set(&finding->advice, "measure again with optimisation on");
}

const Rule rule_debug_build_in_file = {
    .name = "debug-build", .rank = RANK_ROOT, .jobs = IN_JOB(JOB_READ), .on_subject = check};
