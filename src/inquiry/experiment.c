#include "inquiry/experiment.h"

#include "inquiry/figures.h"
#include "stats/effect.h"
#include "stats/summary.h"

#include <math.h>

enum { MOST_PAIRS = 2000 };

GRand *experiment_random(const Record *record)
{
    const char *seed = facts_get(record->facts, "seed");
    return g_rand_new_with_seed(g_str_hash(seed ? seed : "") + record->observations->len);
}

double cost_of_run(const Lab *lab, const Run *run, const Series *usual)
{
    g_autoptr(GPtrArray) figures =
        series_is_printed(usual) ? run_figures(run, lab->captures) : objects_new();
    const Series *figure = series_find(figures, usual->metric);
    double value = figure ? median(&figure->values) * unit_factor(figure, usual) : NAN;
    if (!series_is_printed(usual))
        value = run->metrics[metric_named(usual->metric)];
    return usual->better == BETTER_LOWER || !(value > 0) ? value : 1 / value;
}

bool measure_arm(Lab *lab, const Record *record, const Arm *arm, const char *metric, double *cost,
                 double *faults, GError **error)
{
    const Series *usual = record_series(record, arm->subject, metric);
    g_auto(Run) run = {0};
    if (!usual)
        return FAIL(error, "the timed runs did not give %s", metric);
    if (!lab->run_arm(lab, record, arm, &run, error))
        return false;
    *cost = cost_of_run(lab, &run, usual);
    if (!(*cost > 0))
        return FAIL(error, "with the %s knob turned, the command gave no figure for %s", arm->knob,
                    metric);
    if (faults)
        *faults = run.metrics[METRIC_MINOR_FAULTS] + run.metrics[METRIC_MAJOR_FAULTS];
    return true;
}

double trial_seconds(const Record *record, const Design *design)
{
    return (double)effect_fewest_pairs() * (record_typical(record, design->base.subject, "wall") +
                                            record_typical(record, design->other.subject, "wall"));
}

static bool run_pair(Lab *lab, const Record *record, const Design *design, bool other_first,
                     Trial *trial, GError **error)
{
    double costs[2], faults[2];
    for (int turn = 0; turn < 2; turn++) {
        int side = turn ^ other_first;
        Arm arm = side ? design->other : design->base;
        if (arm.value == EVERY_VALUE) {
            g_auto(Indexes) values = lab->knob_values(arm.knob);
            arm.value = values.at[trial->base.count % values.count];
        }
        if (!measure_arm(lab, record, &arm, design->metric, &costs[side], &faults[side], error))
            return false;
    }
    numbers_add(&trial->base, costs[0]);
    numbers_add(&trial->other, costs[1]);
    numbers_add(&trial->base_faults, faults[0]);
    numbers_add(&trial->other_faults, faults[1]);
    return true;
}

static bool is_decided(const Trial *trial, const Design *design)
{
    enum { VALUES_IN_AN_AVERAGE = 16 };
    Interval effect = effect_of(&trial->base, &trial->other);
    if (design->base.value == EVERY_VALUE && trial->base.count < VALUES_IN_AN_AVERAGE)
        return false;
    bool is_there = effect_is_present(effect, design->matters) ||
                    effect_is_present(effect_reversed(effect), design->matters);
    return effect_is_absent(effect, design->matters) ||
           (is_there && effect.high - effect.low < 0.6 * fabs(effect.estimate));
}

Trial *run_trial(Lab *lab, const Record *record, const Design *design, double seconds,
                 GError **error)
{
    g_autoptr(Trial) trial = object_new(&trial_schema);
    g_autoptr(GRand) random = experiment_random(record);
    double deadline = lab->now(lab) + seconds;
    for (size_t pairs = 1; pairs <= MOST_PAIRS; pairs++) {
        if (!run_pair(lab, record, design, g_rand_boolean(random), trial, error))
            return NULL;
        if (pairs >= effect_fewest_pairs() &&
            (lab->now(lab) >= deadline || is_decided(trial, design)))
            break;
    }
    return g_steal_pointer(&trial);
}
