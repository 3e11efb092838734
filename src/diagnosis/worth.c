#include "diagnosis/worth.h"

#include "diagnosis/outcome.h"
#include "rules/rule.h"

#include <math.h>

static const double SETTLED = 0.7;

/* The share of the question that is left for this rule to explain. */
static double left_for(const Report *report, int question, const Rule *rule)
{
    if (question == NO_QUESTION || !rule || !rule->is_suspect)
        return 1;
    double explained = explained_by_causes(report, question, rule->rank, rule->name);
    return explained >= SETTLED ? 0 : 1 - explained;
}

/* Within a question the best reason counts; over questions they add up. */
static double worth_of(const Report *report, const Request *request)
{
    g_autofree double *best = g_new0(double, report->questions->len + 1);
    double worth = 0;
    FOR_EACH (const Interest, interest, request->interests) {
        const Question *question =
            interest->question == NO_QUESTION ? NULL : report->questions->pdata[interest->question];
        double value = interest->chance * (question ? question->weight : 1) *
                       left_for(report, interest->question, interest->asker);
        double *most = &best[interest->question + 1];
        worth += fmax(0, value - *most);
        *most = fmax(*most, value);
    }
    return worth;
}

void weigh_requests(Report *report, GPtrArray *requests)
{
    for (guint i = requests->len; i-- > 0;) {
        Request *request = requests->pdata[i];
        request->worth = worth_of(report, request);
        if (request->worth == 0)
            g_ptr_array_remove_index(requests, i);
    }
    for (guint i = report->findings->len; i-- > 0;) {
        const Finding *finding = report->findings->pdata[i];
        if (finding->outcome == OUTCOME_NOT_CHECKED &&
            left_for(report, finding->question, rule_named(finding->rule)) == 0)
            g_ptr_array_remove_index(report->findings, i);
    }
}
