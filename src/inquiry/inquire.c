#include "inquiry/inquire.h"

#include "rules/diagnose.h"

#include <math.h>

typedef struct {
    const Request *request;
    const Probe *probe; /* NULL if none gives what is asked for */
    double cost;        /* for all the request's subjects: half an answer is no use */
} Move;

static Move step_for(const Lab *lab, const Record *record, const Request *request)
{
    Move step = {request, NULL, 0};
    for (const Probe *const *probe = lab->probes; *probe; probe++)
        if ((*probe)->gives == request->kind)
            step.probe = *probe;
    for (size_t i = 0; step.probe && i < request->subjects.count; i++)
        step.cost += step.probe->cost(record, request->subjects.at[i], request->key);
    return step;
}

static Move cheapest_step(const Lab *lab, const Record *record, const GPtrArray *requests)
{
    Move best = {0};
    FOR_EACH (const Request, request, requests) {
        Move step = step_for(lab, record, request);
        if (!best.request || step.cost < best.cost)
            best = step;
    }
    return best;
}

static bool can_take(Move step, const Record *record, double left, GError **error)
{
    if (!step.probe)
        return FAIL(error, "this command does not measure that");
    return step.probe->essential || step.cost <= fmax(0, left) ||
           FAIL(error, "%s needs about %.0f s more; try --budget %.0f", step.probe->doing,
                ceil(step.cost), 10 * ceil((record->budget - left + 2 * step.cost) / 10));
}

/* Every request ends as an observation or a gap, which is why the inquiry ends. */
static bool take_step(Lab *lab, Record *record, Move step, double deadline, GError **error)
{
    const Request *request = step.request;
    double left_before = deadline - lab->now(lab);
    for (size_t i = 0; i < request->subjects.count; i++) {
        int subject = request->subjects.at[i];
        g_autoptr(GError) failure = NULL;
        if (can_take(step, record, left_before, &failure)) {
            double left = fmax(0, deadline - lab->now(lab));
            lab_announce(lab, step.probe->doing, fmax(left, step.cost));
            step.probe->observe(lab, record, subject, request->key, left, &failure);
        }
        if (error_is(failure, ERROR_INTERRUPTED)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        if (!record_find(record, request->kind, subject, request->key))
            record_add_gap(record, request->kind, subject, request->key,
                           failure ? failure->message : "the probe gave no result");
    }
    return true;
}

bool inquire(Lab *lab, Record *record, double deadline, GError **error)
{
    while (true) {
        g_autoptr(GPtrArray) requests = objects_new();
        object_free(diagnose(record, requests));
        Move step = cheapest_step(lab, record, requests);
        if (!step.request)
            return true;
        if (!take_step(lab, record, step, deadline, error))
            return false;
    }
}
