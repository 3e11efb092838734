#include "model/observations/counts.h"

static const Field call_fields[] = {
    FIELD(CountedCall, callee), FIELD(CountedCall, calls), FIELD(CountedCall, total), {0}};
const Schema counted_call_schema = {"call", sizeof(CountedCall), call_fields, NULL};

static const Field function_fields[] = {
    FIELD(CountedFunction, name),
    FIELD(CountedFunction, image),
    FIELD(CountedFunction, file),
    FIELD(CountedFunction, calls),
    FIELD(CountedFunction, lines),
    FIELD(CountedFunction, line_costs),
    FIELD(CountedFunction, self),
    FIELD(CountedFunction, total),
    LIST_FIELD(CountedFunction, callees, &counted_call_schema),
    {0},
};
const Schema counted_function_schema = {"function", sizeof(CountedFunction), function_fields, NULL};

static const Field fields[] = {
    OBSERVATION_FIELDS(Counts),
    FIELD(Counts, events),
    FIELD(Counts, totals),
    LIST_FIELD(Counts, functions, &counted_function_schema),
    {0},
};
const Schema counts_schema = {"counts", sizeof(Counts), fields, NULL};

double count_of(const Numbers *counts, size_t event)
{
    return event < counts->count ? counts->at[event] : 0;
}

void count_add(Numbers *costs, size_t event, double cost)
{
    while (costs->count <= event)
        numbers_add(costs, 0);
    costs->at[event] += cost;
}

CountedCall *counted_call(CountedFunction *caller, const char *callee)
{
    CountedCall *call = objects_find(caller->callees, offsetof(CountedCall, callee), callee);
    if (!call) {
        call = objects_add(caller->callees, &counted_call_schema);
        text_set(&call->callee, callee);
        call->calls = 0;
    }
    return call;
}
