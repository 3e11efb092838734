#include "support/made_experiments.h"

#include "base/random.h"
#include "diagnosis/diagnose.h"
#include "model/arm.h"
#include "model/request.h"
#include "probes/knobs/knob.h"

enum { PAIRS = 16 };

typedef struct {
    Record *record;
    KnobResponse response;
    GRand *random;
} Maker;

static double cost_of(const Maker *maker, Arm arm, const char *metric, size_t pair)
{
    const KnobResponse *response = &maker->response;
    const Series *series = record_series(maker->record, arm.subject, metric);
    double cost = series_cost(series, series_typical(series)) *
                  exp((0.002 + response->noise) * random_normal(maker->random));
    if (!*arm.knob)
        return cost;
    if (arm.value == EVERY_VALUE) {
        g_auto(Indexes) values = knob_values(arm.knob);
        arm.value = values.at[pair % values.count];
    }
    return cost * (response->by_value ? response->by_value(arm.subject, arm.value)
                                      : response->turned[arm.subject]);
}

static void add_traffic(const Maker *maker, Arm arm, Numbers *faults, Numbers *reads)
{
    bool acts = *arm.knob && !maker->response.is_idle;
    double usual_reads = record_typical(maker->record, arm.subject, "disk-read");
    numbers_add(faults, acts ? 100 : record_typical(maker->record, arm.subject, "minor-faults"));
    numbers_add(reads, acts ? (arm.value ? 0 : 1e8) : usual_reads);
}

static void fill_trial(const Maker *maker, const Design *design, Trial *trial)
{
    for (size_t pair = 0; pair < PAIRS; pair++) {
        numbers_add(&trial->base, cost_of(maker, design->base, design->base_metric, pair));
        numbers_add(&trial->other, cost_of(maker, design->other, design->other_metric, pair));
        add_traffic(maker, design->base, &trial->base_faults, &trial->base_reads);
        add_traffic(maker, design->other, &trial->other_faults, &trial->other_reads);
    }
}

static int by_size(const void *a, const void *b)
{
    return order_of(*(const int *)a, *(const int *)b);
}

static void fill_sweep(const Maker *maker, const Design *design, Sweep *sweep)
{
    Arm arm = design->base, best = arm, worst = arm;
    double least = INFINITY, most = 0;
    sweep->values = knob_values(arm.knob);
    qsort(sweep->values.at, sweep->values.count, sizeof(int), by_size);
    for (size_t i = 0; i < sweep->values.count; i++) {
        arm.value = sweep->values.at[i];
        double cost = cost_of(maker, arm, design->base_metric, 0);
        numbers_add(&sweep->costs, cost);
        best = cost < least ? arm : best;
        worst = cost > most ? arm : worst;
        least = fmin(least, cost);
        most = fmax(most, cost);
    }
    for (size_t i = 0; i < sweep->costs.count; i++)
        sweep->costs.at[i] /= least;
    sweep->best = best.value;
    sweep->worst = worst.value;
    for (size_t pair = 0; pair < PAIRS; pair++) {
        numbers_add(&sweep->at_best, cost_of(maker, best, design->base_metric, pair));
        numbers_add(&sweep->at_worst, cost_of(maker, worst, design->base_metric, pair));
    }
}

static bool answer(const Maker *maker, const Request *request)
{
    if (request->extends || (request->kind != &trial_schema && request->kind != &sweep_schema))
        return false;
    g_auto(Design) design = design_from_key(request->key);
    if (!g_str_equal(design.other.knob, maker->response.knob))
        return false;
    void *made = record_observe(maker->record, request->kind, design.other.subject, request->key);
    if (request->kind == &trial_schema)
        fill_trial(maker, &design, made);
    else
        fill_sweep(maker, &design, made);
    return true;
}

void give_experiments(Record *record, KnobResponse response)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Maker maker = {record, response, random};
    for (int round = 0; response.most_rounds == 0 || round < response.most_rounds; round++) {
        g_autoptr(GPtrArray) requests = objects_new();
        object_free(diagnose(record, requests));
        bool has_answered = false;
        FOR_EACH (const Request, request, requests)
            has_answered |= answer(&maker, request);
        if (!has_answered)
            return;
    }
}
