#include "model/facts.h"
#include "rules/rule.h"

#include <math.h>

static void check(Case *c, int subject)
{
    const GPtrArray *facts = record_subject(c->record, subject)->facts;
    const char *sign = facts_get(facts, FACT_DEBUG);
    if (!sign && facts_get(facts, FACT_DEBUG_HARNESS))
        case_leave_open(c,
                        "the DEBUG warning is about the harness's library, which Debian ships that "
                        "way; benchwhy explain looks at your own code");
    if (!sign)
        return;
    Finding *finding = case_support(c, proof_of(BASIS_OBSERVATION, NAN), "%s", sign);
    text_set(&finding->meaning, "these figures say little about a release build");
    text_set(&finding->advice, "measure again with optimisation on");
}

const Rule rule_debug_build_in_file = {
    .name = "debug-build", .rank = RANK_ROOT, .aims = AIM_RESULTS, .on_subject = check};
