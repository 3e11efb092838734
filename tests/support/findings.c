#include "support/findings.h"

#include "render/render.h"

static char *shown(const Report *report)
{
    return render_text(report, (Style){.width = 80, .everything = true});
}

const Finding *assert_outcome(const Report *report, const char *rule, Outcome outcome)
{
    const Finding *finding = objects_find(report->findings, offsetof(Finding, rule), rule);
    if (!finding || finding->outcome != outcome)
        g_error("%s is not %s in:\n%s", rule, outcome_names[outcome], shown(report));
    return finding;
}

void assert_not_found(const Report *report, const char *rule)
{
    if (report_found(report, rule))
        g_error("%s is wrongly found in:\n%s", report_found(report, rule)->rule, shown(report));
}
