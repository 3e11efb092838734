#include "rules/case.h"

#include "rules/rule.h"

static const Field request_fields[] = {FIELD(Request, key), FIELD(Request, subjects), {0}};
static const Schema request_schema = {"request", sizeof(Request), request_fields, NULL};

static Request *request_for(Case *c, const Schema *kind, const char *key)
{
    FOR_EACH (Request, request, c->requests) {
        if (request->kind != kind || !g_str_equal(request->key, key))
            continue;
        request->suspect = c->rule->is_suspect ? request->suspect : NULL;
        return request;
    }
    Request *request = objects_add(c->requests, &request_schema);
    request->kind = kind;
    request->suspect = c->rule->is_suspect ? c->rule : NULL;
    request->suspected = c->subject;
    text_set(&request->key, key);
    return request;
}

const void *case_ask(Case *c, const Schema *kind, int subject, const char *key)
{
    const void *observation = record_find(c->record, kind, subject, key);
    if (observation || record_find_gap(c->record, kind, subject, key))
        return observation;
    Request *request = request_for(c, kind, key);
    if (!indexes_contain(&request->subjects, subject))
        indexes_add(&request->subjects, subject);
    return NULL;
}

const char *case_why_missing(const Case *c, const Schema *kind, int subject, const char *key)
{
    const Gap *gap = record_find_gap(c->record, kind, subject, key);
    if (gap)
        return gap->reason;
    return c->record->interrupted ? "interrupted first" : "this record lacks the measurement";
}

const void *case_need(Case *c, const Schema *kind, int subject, const char *key)
{
    const void *observation = case_ask(c, kind, subject, key);
    if (!observation)
        case_report(c, OUTCOME_NOT_CHECKED, "%s", case_why_missing(c, kind, subject, key));
    return observation;
}

Finding *case_report(Case *c, Outcome outcome, const char *headline_format, ...)
{
    Finding *finding = report_add_finding(c->report, c->rule->name, outcome);
    finding->rank = c->rule->rank;
    finding->subject = c->subject;
    text_set(&finding->metric, c->metric);
    va_list arguments;
    va_start(arguments, headline_format);
    g_free(finding->headline);
    finding->headline = g_strdup_vprintf(headline_format, arguments);
    va_end(arguments);
    return finding;
}

Phrase case_name(const Case *c, int subject)
{
    return phrase_of(record_subject(c->record, subject)->name, 44);
}

bool case_has_named_function(const Case *c)
{
    FOR_EACH (const Finding, finding, c->report->findings)
        if (finding_is_found(finding) && finding->subject == c->subject &&
            ((finding->rank == RANK_CAUSE && *finding->function) ||
             (finding->outcome == OUTCOME_CONFIRMED && finding->rank > RANK_ORIGIN &&
              finding_figure(finding, "share") >= 0.7)))
            return true;
    return false;
}
