#include "probes/sample/sampling.h"

#include "inquiry/figures.h"
#include "probes/run/pause.h"
#include "probes/run/preloading.h"
#include "probes/sample/perf_sampler.h"
#include "probes/sample/spool_reader.h"

#include <math.h>

enum { ENOUGH_SAMPLES = 3000, ENOUGH_FOR_PHASES = 700, TOO_FEW_SAMPLES = 200 };
/* Odd, so that samples do not fall in step with the program's own rhythms. */
static const double SHORTEST_PERIOD = 251e-6, GENTLE_PERIOD = 2003e-6;
/* A timer on a CPU clock fires only at a tick of the kernel. */
static const double LONGEST_TICK = 0.01;
/* The one run that is always made may use up the time, and would be wasted if left unnamed. */
static const double LEAST_FOR_NAMING = 0.5;

typedef struct {
    Workbench *bench;
    const Record *record;
    int subject;
    RunVariant variant;
    char *spool_path;
    PerfSampler *perf; /* NULL for the timer */
    Profile *profile;
    ProfileBuilder *builder;
    int unspooled;     /* samples that the spool had no room for */
    int spool_failure; /* an errno, or 0 */
} Session;

/* The iterations that a sampled run prints are used as timings, so they must hardly be slowed. */
static bool wants_gentle_sampling(const Record *record, int subject)
{
    return record_subject(record, subject)->iterations->len > 0 &&
           record_typical(record, subject, "cpu") >= 1;
}

static double period_for(const Record *record, int subject)
{
    double cpu = record_typical(record, subject, "cpu");
    double shortest = wants_gentle_sampling(record, subject)
                          ? fmin(GENTLE_PERIOD, 0.9 * cpu / ENOUGH_FOR_PHASES)
                          : SHORTEST_PERIOD;
    return fmax(shortest, cpu / ENOUGH_SAMPLES);
}

static bool keep_run(const Session *session, const Spool *spool, const Run *run, double deadline,
                     GError **error)
{
    Profile *profile = session->profile;
    g_autoptr(GArray) stacks = spool_unwind(spool, run->started, session->bench->images,
                                            session->variant.jit, session->builder, error);
    if (profile->runs == 0)
        deadline = fmax(deadline, unpaused_seconds() + LEAST_FOR_NAMING);
    if (!stacks || !profile_builder_add(session->builder, stacks, deadline, error))
        return false;
    g_autoptr(GPtrArray) figures = run_figures(run, session->bench->lab.captures);
    FOR_EACH (const Series, figure, figures)
        figures_append(profile->figures, figure, profile->runs);
    profile->cpu += run->metrics[profile->sees_kernel ? METRIC_CPU : METRIC_USER];
    profile->runs++;
    if (session->variant.after_sampling)
        session->variant.after_sampling(session->variant.data, run);
    return true;
}

static bool sample_run(Session *session, double deadline, GError **error)
{
    g_autoptr(Spool) spool = spool_new(session->spool_path, error);
    if (!spool)
        return false;
    RunVariant variant = session->variant;
    variant.watcher = session->perf ? perf_sampler_watcher(session->perf, spool) : NULL;
    g_auto(Run) run = {0};
    if (variant.jit)
        jit_names_begin(variant.jit);
    bool ran = workbench_run(session->bench, session->subject, &variant, &run, error);
    if (ran && run_ended_as_usual(session->record, session->subject, &run))
        ran = keep_run(session, spool, &run, deadline, error);
    else if (ran && session->profile->runs == 0)
        ran = FAIL(error, "the sampled run %s", run_ending(&run).text);
    session->unspooled += spool->status->lost;
    session->spool_failure = spool->status->failure;
    if (variant.jit) {
        g_auto(Indexes) processes = spool_processes(spool);
        jit_names_end(variant.jit, &processes,
                      workbench_program(session->bench, session->subject)->folder);
    }
    return ran;
}

static bool sample_runs(Session *session, SamplingTime time, double start, GError **error)
{
    const Indexes *samples = &session->profile->sample_frames;
    size_t enough = wants_gentle_sampling(session->record, session->subject) ? ENOUGH_FOR_PHASES
                                                                             : ENOUGH_SAMPLES;
    double quickest = INFINITY;
    for (int tries = 1;; tries++) {
        double before = unpaused_seconds();
        if (!sample_run(session, start + time.at_most, error))
            return false;
        double now = unpaused_seconds();
        /* The quickest, since the first also reads symbols and any may meet a stall. */
        quickest = fmin(quickest, now - before);
        double allowed = samples->count < TOO_FEW_SAMPLES ? time.at_most : time.wanted;
        if (samples->count >= enough || now + quickest > start + allowed ||
            session->spool_failure || (samples->count == 0 && tries >= 100))
            return true;
    }
}

static void count_losses(const Session *session)
{
    PerfLosses perf = session->perf ? perf_sampler_losses(session->perf) : (PerfLosses){0};
    Profile *profile = session->profile;
    profile->lost_samples = perf.overflowed + perf.throttled + session->unspooled;
    if (session->spool_failure)
        text_set(&profile->loss_cause, spool_failure_cause(session->spool_failure).text);
    else if (session->unspooled > MAX(perf.overflowed, perf.throttled))
        text_set(&profile->loss_cause, "one run filled the file of samples; try a shorter run");
    else if (perf.throttled > perf.overflowed)
        text_set(&profile->loss_cause,
                 "the kernel throttled them; see sysctl kernel.perf_event_max_sample_rate");
    else if (perf.overflowed > 0)
        text_set(&profile->loss_cause, "they came faster than they could be read; try a quieter "
                                       "machine, or a higher ulimit -l");
}

/* A script's own few samples must not pass for a profile of the program that it starts. */
static bool check_coverage(const Session *session, GError **error)
{
    const Profile *profile = session->profile;
    double kept = (double)profile->sample_frames.count;
    double due = profile->cpu / fmax(profile->period, session->perf ? 0 : LONGEST_TICK);
    if (kept == 0 && *profile->loss_cause)
        return FAIL(error, "no samples were kept: %s", profile->loss_cause);
    bool saw_little = !session->perf && due >= 10 &&
                      kept + profile->skipped_samples + profile->lost_samples < due / 3;
    if (kept > 0 && !saw_little)
        return true;
    double cpu_of_run = profile->cpu / profile->runs;
    if (session->perf && cpu_of_run > 10 * profile->period)
        return FAIL(error, "no samples came, though the program runs: it may start a setuid one");
    if (saw_little && cpu_of_run > LONGEST_TICK / 2)
        return FAIL(error, "the timer sampler saw little of the processor time: the program starts "
                           "one that is static, setuid or built for musl, clears the environment, "
                           "or takes over SIGURG; try --sampler perf");
    return FAIL(error, "too few samples came: the program hardly runs%s (%s a run)",
                profile->sees_kernel ? "" : " outside the kernel", spell_seconds(cpu_of_run).text);
}

static bool can_enter(const Session *session, GError **error)
{
    const RunVariant *variant = &session->variant;
    const Program *program =
        variant->program ? variant->program : workbench_program(session->bench, session->subject);
    g_autofree char *path =
        executable_path(variant->executable ? variant->executable : program->words->pdata[0],
                        program->folder, NULL);
    Barrier barrier = path ? barrier_of(path, program->folder) : BARRIER_NONE;
    if (barrier == BARRIER_PRIVILEGED)
        return FAIL(error, "the program is %s, so the kernel lets nothing sample it",
                    barrier_in_words(barrier));
    return session->perf || barrier == BARRIER_NONE ||
           FAIL(error,
                "the program is %s, so the timer sampler cannot enter it; perf_event_open (sysctl "
                "kernel.perf_event_paranoid=2) can sample it",
                barrier_in_words(barrier));
}

Profile *sample_subject_for(Workbench *bench, const Record *record, int subject,
                            const RunVariant *variant, SamplingTime time, GError **error)
{
    double start = unpaused_seconds();
    g_autofree char *spool_path = workbench_scratch_path(bench, "spool", error);
    if (!spool_path)
        return NULL;
    double period = period_for(record, subject);
    bool needs_perf = g_str_equal(bench->sampler, "perf");
    g_autoptr(PerfSampler) perf = g_str_equal(bench->sampler, "timer")
                                      ? NULL
                                      : perf_sampler_new(launcher_process(bench->launcher), period,
                                                         needs_perf ? error : NULL);
    if (needs_perf && !perf)
        return NULL;

    g_autoptr(GPtrArray) variables = texts_new();
    if (variant->variables)
        texts_add_all(variables, variant->variables);
    if (!perf) {
        texts_add(variables, SPOOL_VARIABLE "=%s", spool_path);
        texts_add(variables, PERIOD_VARIABLE "=%.0f", period * 1e9);
    }
    g_autoptr(Profile) profile = object_new(&profile_schema);
    text_set(&profile->sampler, perf ? "perf" : "timer");
    profile->period = period;
    profile->cpu = 0;
    /* A timer's signal waits for the return from the kernel, so the caller is charged. */
    profile->sees_kernel = !perf || perf_sampler_sees_kernel(perf);
    g_autoptr(ProfileBuilder) builder = profile_builder_new(profile);
    Session session = {bench, record, subject, *variant, spool_path, perf, profile, builder, 0, 0};
    session.variant.variables = variables;
    session.variant.preloads |= !perf;
    if (!can_enter(&session, error) || !sample_runs(&session, time, start, error))
        return NULL;
    count_losses(&session);
    return check_coverage(&session, error) ? g_steal_pointer(&profile) : NULL;
}

Profile *sample_subject(Workbench *bench, const Record *record, int subject,
                        const RunVariant *variant, double seconds, GError **error)
{
    return sample_subject_for(bench, record, subject, variant, (SamplingTime){seconds, seconds},
                              error);
}

void warn_of_missing_samples(Record *record, int subject, const Profile *profile)
{
    const double share_that_matters = 0.05;
    const char *name = record_subject(record, subject)->name;
    int kept = (int)profile->sample_frames.count, came = kept + profile->skipped_samples;
    if (profile->lost_samples > share_that_matters * (came + profile->lost_samples))
        record_warn(record, "the profile of %s lost %d of %d samples, and may be skewed: %s", name,
                    profile->lost_samples, came + profile->lost_samples, profile->loss_cause);
    if (kept < MIN(TOO_FEW_SAMPLES, profile->skipped_samples))
        record_warn(record,
                    "there was time to name only %d of the %d samples of %s; try a larger --budget",
                    kept, came, name);
}
