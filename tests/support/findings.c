#include "support/findings.h"

#include "model/request.h"
#include "render/render.h"

static char *shown(const Report *report)
{
    return render_text(report, (Style){.width = 80, .everything = true});
}

static const Finding *first_of(const Report *report, const char *rule)
{
    return objects_find(report->findings, offsetof(Finding, rule), rule);
}

const Finding *assert_outcome(const Report *report, const char *rule, Outcome outcome)
{
    const Finding *finding = first_of(report, rule);
    if (!finding || finding->outcome != outcome)
        g_error("%s is not %s in:\n%s", rule, outcome_names[outcome], shown(report));
    return finding;
}

void assert_not_found(const Report *report, const char *rule)
{
    if (report_found(report, rule))
        g_error("%s is wrongly found in:\n%s", report_found(report, rule)->rule, shown(report));
}

static char *text_of_finding(const Record *record, const char *rule, Outcome outcome)
{
    g_autoptr(Report) report = diagnose(record, NULL);
    const Finding *finding = assert_outcome(report, rule, outcome);
    g_autofree char *next = texts_join(finding->next, " ");
    char *text = g_strjoin("\n", finding->headline, finding->detail, finding->meaning,
                           finding->advice, next, NULL);
    FOR_EACH (const Evidence, evidence, finding->evidence) {
        g_autofree char *cells = texts_join(evidence->cells, " | ");
        text_append(&text, "\n%s\n%s", evidence->caption, cells);
    }
    return text;
}

void assert_rule_says(const Record *record, const char *rule, Outcome outcome, const char *words)
{
    g_autofree char *text = text_of_finding(record, rule, outcome);
    if (!strstr(text, words))
        g_error("%s does not say \"%s\" in:\n%s", rule, words, text);
}

void assert_rule_avoids(const Record *record, const char *rule, Outcome outcome, const char *words)
{
    g_autofree char *text = text_of_finding(record, rule, outcome);
    if (strstr(text, words))
        g_error("%s wrongly says \"%s\" in:\n%s", rule, words, text);
}

void assert_rule_blames(const Record *record, const char *rule, Outcome outcome,
                        const char *function)
{
    g_autoptr(Report) report = diagnose(record, NULL);
    const Finding *finding = assert_outcome(report, rule, outcome);
    if (!g_str_equal(finding->function, function) || finding != report_found(report, NULL))
        g_error("%s does not lead, blaming %s, in:\n%s", rule, function, shown(report));
}

void assert_rule_silent(const Record *record, const char *rule)
{
    g_autoptr(Report) report = diagnose(record, NULL);
    if (first_of(report, rule))
        g_error("%s is not silent in:\n%s", rule, shown(report));
}

void assert_rule_finds_nothing(const Record *record, const char *rule)
{
    g_autoptr(Report) report = diagnose(record, NULL);
    assert_not_found(report, rule);
}

double rule_figure(const Record *record, const char *rule, const char *name)
{
    g_autoptr(Report) report = diagnose(record, NULL);
    const Finding *finding = first_of(report, rule);
    return finding ? finding_figure(finding, name) : NAN;
}

double worth_of_asking(const Record *record, const Schema *kind, const char *words)
{
    g_autoptr(GPtrArray) requests = objects_new();
    object_free(diagnose(record, requests));
    double most = 0;
    FOR_EACH (const Request, request, requests)
        if (request->kind == kind && strstr(request->key, words))
            most = fmax(most, request->worth);
    return most;
}
