#include "rules/blame/attribution.h"

#include "base/units.h"
#include "model/rows.h"
#include "rules/blame/costs.h"
#include "rules/blame/samples.h"
#include "rules/compare.h"

#include <math.h>

const char *ask_for_code(Case *c, int subject, const Profile **profile, const Code **code)
{
    *profile = case_ask(c, &profile_schema, subject, "");
    *code = *profile ? case_ask(c, &code_schema, subject, "") : NULL;
    return *code ? NULL
                 : case_why_missing(c, *profile ? &code_schema : &profile_schema, subject, "");
}

static bool does_fixed_work(const Case *c, const Contrast *contrast)
{
    const Series *series = record_series(c->record, contrast->slow, contrast->comparison->metric);
    Unit unit = unit_parse(series->unit);
    if (series->origin != ORIGIN_PRINTED)
        return series->origin != ORIGIN_HARNESS;
    double wall = typical_ratio(c->record, contrast->fast, contrast->slow, "wall");
    return (unit.dimension == DIMENSION_TIME && !unit.per_operation) ||
           log(wall) >= 0.1 * log(contrast->factor);
}

static void add_time(Attribution *attribution, const Case *c, const Contrast *contrast, Side side)
{
    const Profile *profile = attribution->profiles[side];
    int subject = attribution->subjects[side];
    g_auto(Indexes) samples =
        samples_behind(profile, attribution->work_is_fixed ? "" : contrast->comparison->metric);
    /* From the paired ratio, which a change in the machine's speed leaves alone. */
    double seconds =
        attribution->work_is_fixed ? record_typical(c->record, contrast->fast, "cpu") : 1;
    seconds *= side == SLOW ? attribution->cpu_factor : 1;
    if (!profile->sees_kernel && attribution->work_is_fixed) {
        double in_kernel = seconds * kernel_share(c->record, subject);
        costs_from_kernel(attribution->time, side, in_kernel);
        seconds -= in_kernel;
    }
    costs_from_samples(attribution->time, side, profile, &samples, seconds);
}

static void find_time(Attribution *attribution, Case *c, const Contrast *contrast)
{
    for (Side side = FAST; side < SIDES; side++) {
        const char *why = ask_for_code(c, attribution->subjects[side], &attribution->profiles[side],
                                       &attribution->code[side]);
        attribution->why_no_code = why ? why : attribution->why_no_code;
        attribution->why_no_time = attribution->profiles[side] ? attribution->why_no_time : why;
    }
    attribution->aliases = aliases_between(attribution->profiles, attribution->code);
    if (!attribution->profiles[FAST] || !attribution->profiles[SLOW])
        return;
    attribution->time = cost_graph_new(attribution->aliases);
    for (Side side = FAST; side < SIDES; side++)
        add_time(attribution, c, contrast, side);
}

static const char *ask_for_counts(Attribution *attribution, Case *c, const char *key)
{
    const char *why_not = NULL;
    for (Side side = FAST; side < SIDES; side++) {
        attribution->counts[side] = case_ask(c, &counts_schema, attribution->subjects[side], key);
        if (!attribution->counts[side])
            why_not = case_why_missing(c, &counts_schema, attribution->subjects[side], key);
    }
    return why_not;
}

const char *attribution_simulate(Attribution *attribution, Case *c)
{
    return ask_for_counts(attribution, c, COUNTS_SIMULATED);
}

CostGraph *attribution_graph_of(const Attribution *attribution, int row)
{
    for (Side side = FAST; side < SIDES; side++)
        if (!attribution->counts[side] || row_event(attribution->counts[side], row) < 0)
            return NULL;
    CostGraph *graph = cost_graph_new(attribution->aliases);
    graph->unit = row_names[row].words;
    for (Side side = FAST; side < SIDES; side++)
        costs_from_counts(graph, side, attribution->counts[side],
                          (size_t)row_event(attribution->counts[side], row));
    return graph;
}

static void find_work(Attribution *attribution, Case *c)
{
    attribution->work_factor = NAN;
    if (!attribution->work_is_fixed) {
        attribution->why_no_work =
            "the benchmark chooses how many iterations to run, so its counts "
            "cannot be compared; fix their number";
        return;
    }
    attribution->work_factor = typical_ratio(c->record, attribution->subjects[FAST],
                                             attribution->subjects[SLOW], "instructions");
    attribution->why_no_work = ask_for_counts(attribution, c, "");
    attribution->work = attribution_graph_of(attribution, ROW_IR);
    if (!attribution->work)
        return;
    const double *whole = attribution->work->root->total;
    if (isnan(attribution->work_factor))
        attribution->work_factor = whole[SLOW] / whole[FAST];
}

Attribution *attribution_new(Case *c, const Contrast *contrast)
{
    Attribution *attribution = g_new0(Attribution, 1);
    attribution->subjects[FAST] = contrast->fast;
    attribution->subjects[SLOW] = contrast->slow;
    attribution->work_is_fixed = does_fixed_work(c, contrast);
    attribution->cpu_factor = typical_ratio(c->record, contrast->fast, contrast->slow, "cpu");
    if (!attribution->work_is_fixed)
        attribution->cpu_factor *=
            contrast->factor / typical_ratio(c->record, contrast->fast, contrast->slow, "wall");
    find_time(attribution, c, contrast);
    find_work(attribution, c);
    return attribution;
}

Attribution *attribution_of_counts(Case *c, int fewer, int more)
{
    Attribution attribution = {
        {fewer, more}, .work_is_fixed = true, .cpu_factor = NAN, .work_factor = NAN};
    for (Side side = FAST; side < SIDES; side++) {
        int subject = attribution.subjects[side];
        attribution.counts[side] = record_find(c->record, &counts_schema, subject, "");
        if (record_find(c->record, &profile_schema, subject, ""))
            ask_for_code(c, subject, &attribution.profiles[side], &attribution.code[side]);
    }
    attribution.aliases = aliases_between(attribution.profiles, attribution.code);
    attribution.work = attribution_graph_of(&attribution, ROW_IR);
    return g_memdup2(&attribution, sizeof attribution);
}

void attribution_free(Attribution *attribution)
{
    g_clear_pointer(&attribution->time, cost_graph_free);
    g_clear_pointer(&attribution->work, cost_graph_free);
    g_hash_table_unref(attribution->aliases);
    g_free(attribution);
}

double work_share(const Attribution *attribution)
{
    return log(attribution->work_factor) / log(fmax(attribution->cpu_factor, 1.001));
}

bool work_is_the_same(const Attribution *attribution)
{
    return work_share(attribution) < 0.1;
}

bool is_mostly_preempted(const Record *record, int subject)
{
    return record_typical(record, subject, "involuntary-switches") >
           2 * record_typical(record, subject, "voluntary-switches");
}

bool is_processor_bound(const Attribution *attribution, const Case *c)
{
    int fast = attribution->subjects[FAST];
    double wall = record_typical(c->record, fast, "wall"),
           cpu = record_typical(c->record, fast, "cpu");
    double wall_factor = typical_ratio(c->record, fast, attribution->subjects[SLOW], "wall");
    if (!attribution->work_is_fixed)
        return attribution->cpu_factor > 1 + c->record->margin;
    /* On a crowded machine, time in the queue grows with the processor time. */
    if (is_mostly_preempted(c->record, attribution->subjects[SLOW]))
        cpu = wall;
    return attribution->cpu_factor > 1 &&
           fmin(cpu, wall) * (attribution->cpu_factor - 1) >= 0.25 * wall * (wall_factor - 1);
}
