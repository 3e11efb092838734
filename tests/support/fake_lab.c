#include "support/fake_lab.h"

#include "base/random.h"
#include "probes/knobs/knob.h"

static double now(Lab *lab)
{
    return ((FakeLab *)lab)->clock;
}

static double slowness(const FakeLab *fake)
{
    return fake->flips && (int)fake->clock % 2 ? 2 : 1;
}

static bool run_once(Lab *lab, int subject, const char *iteration G_GNUC_UNUSED, Run *run,
                     GError **error G_GNUC_UNUSED)
{
    FakeLab *fake = (FakeLab *)lab;
    for (Metric metric = METRIC_WALL; metric < METRIC_COUNT; metric++)
        run->metrics[metric] = metric < METRIC_CYCLES ? 0 : NAN;
    double seconds =
        fake->seconds[subject] * slowness(fake) * exp(fake->noise * random_normal(fake->random));
    run->metrics[METRIC_WALL] = run->metrics[METRIC_CPU] = run->metrics[METRIC_USER] = seconds;
    run->metrics[METRIC_MEMORY] = 1e6;
    fake->runs++;
    indexes_add(&fake->order, subject);
    if (fake->adjust)
        fake->adjust(fake, subject, run);
    fake->clock += run->metrics[METRIC_WALL];
    return true;
}

static bool run_arm(Lab *lab, const Record *record G_GNUC_UNUSED, const Arm *arm, Run *run,
                    GError **error)
{
    FakeLab *fake = (FakeLab *)lab;
    fake->arm = arm;
    bool ran = run_once(lab, arm->subject, "", run, error);
    fake->arm = NULL;
    return ran;
}

static void watch(Lab *lab, int round, Machine *machine)
{
    if (round == LAST_ROUND)
        return;
    numbers_add(&machine->reference, 1e-4 * slowness((FakeLab *)lab));
    indexes_add(&machine->rounds, round);
}

FakeLab fake_lab(guint32 seed, double base_seconds, double other_seconds)
{
    static const Probe *const none[] = {NULL};
    FakeLab fake = {{now, run_once, run_arm, knob_values, watch, .probes = none},
                    .random = g_rand_new_with_seed(seed),
                    .noise = 0.02};
    for (size_t i = 0; i < G_N_ELEMENTS(fake.seconds); i++)
        fake.seconds[i] = i == 0 ? base_seconds : other_seconds;
    return fake;
}

void fake_lab_clear(FakeLab *fake)
{
    g_rand_free(fake->random);
    indexes_clear(&fake->order);
}

Record *record_of_commands(Job job, int count)
{
    Record *record = record_new(job);
    record->paired = true;
    record->budget = 10;
    for (int id = 0; id < count; id++) {
        char name[] = {'.', '/', (char)('a' + id), '\0'};
        record_add_subject(record, name, name);
    }
    return record;
}

Plan usual_plan(guint32 seed)
{
    return (Plan){.seconds = 10,
                  .least_runs = AUTOMATIC,
                  .most_runs = AUTOMATIC,
                  .warmup_runs = AUTOMATIC,
                  .seed = seed};
}

Record *fake_measure(FakeLab *fake, Job job, int count)
{
    Record *record = record_of_commands(job, count);
    Plan plan = usual_plan(g_rand_int(fake->random));
    plan.judges_printed = plan.compares_output = plan.survives_failures = job == JOB_EXPLAIN;
    g_assert_true(measure(&fake->lab, &plan, record, NULL));
    return record;
}
