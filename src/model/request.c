#include "model/request.h"

static const Schema interest_schema = {"interest", sizeof(Interest), (const Field[]){{0}}, NULL};
static const Field fields[] = {FIELD(Request, key),
                               FIELD(Request, subjects),
                               LIST_FIELD(Request, interests, &interest_schema),
                               {0}};
static const Schema request_schema = {"request", sizeof(Request), fields, NULL};

static Request *request_for(GPtrArray *requests, const Schema *kind, const char *key, bool extends)
{
    FOR_EACH (Request, request, requests)
        if (request->kind == kind && request->extends == extends && g_str_equal(request->key, key))
            return request;
    Request *request = objects_add(requests, &request_schema);
    request->kind = kind;
    request->extends = extends;
    text_set(&request->key, key);
    return request;
}

static void add_request(const Asker *asker, const Schema *kind, int subject, const char *key,
                        bool extends)
{
    Request *request = request_for(asker->requests, kind, key, extends);
    if (!indexes_contain(&request->subjects, subject))
        indexes_add(&request->subjects, subject);
    Interest *interest = objects_add(request->interests, &interest_schema);
    *interest = (Interest){&interest_schema, asker->question, asker->chance, asker->rule};
}

bool is_untried(const Record *record, const Schema *kind, int subject, const char *key)
{
    return !record_find(record, kind, subject, key) && !record_find_gap(record, kind, subject, key);
}

const void *ask(const Asker *asker, const Schema *kind, int subject, const char *key)
{
    if (is_untried(asker->record, kind, subject, key))
        add_request(asker, kind, subject, key, false);
    return record_find(asker->record, kind, subject, key);
}

void ask_for_more(const Asker *asker, const Schema *kind, int subject, const char *key)
{
    add_request(asker, kind, subject, key, true);
}

const char *why_missing(const Record *record, const Schema *kind, int subject, const char *key)
{
    const Gap *gap = record_find_gap(record, kind, subject, key);
    if (gap)
        return gap->reason;
    return record->interrupted ? "interrupted first" : "this record lacks the measurement";
}
