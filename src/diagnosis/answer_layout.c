#include "diagnosis/answer.h"

void answer_for_layout(Case *c)
{
    const Finding *lead = report_found(c->report, NULL);
    char **answer = &c->report->answer;
    int excluded = 0;
    FOR_EACH (const Finding, finding, c->report->findings)
        excluded +=
            finding->outcome == OUTCOME_RULED_OUT && g_str_has_suffix(finding->rule, "-placement");
    if (lead && g_str_has_suffix(lead->rule, "-placement"))
        text_printf(answer, "Placement alone can change the result of %s by %s.",
                    case_name(c, lead->subject).text,
                    spell_ratio(finding_figure(lead, "factor")).text);
    else if (excluded > 0)
        text_printf(answer, "%s does not depend on placement%s.", case_name(c, 0).text,
                    excluded < 3 ? ", as far as that could be checked" : "");
    else
        answer_for_commands(c);
}
