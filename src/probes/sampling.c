#include "probes/sampling.h"

#include "inquiry/figures.h"
#include "launcher/clock.h"
#include "preload/spool.h"
#include "probes/perf_sampler.h"
#include "probes/spool_reader.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

enum { ENOUGH_SAMPLES = 3000, ENOUGH_FOR_PHASES = 700, TOO_FEW_SAMPLES = 200 };
/* Odd, so that samples do not fall in step with the program's own rhythms. */
static const double SHORTEST_PERIOD = 251e-6, GENTLE_PERIOD = 2003e-6;

typedef struct {
    Workbench *bench;
    const Record *record;
    int subject;
    Twist twist;
    char *spool_path;
    PerfSampler *perf; /* NULL for the timer */
    Profile *profile;
    ProfileBuilder *builder;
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

static bool sample_run(const Session *session, GError **error)
{
    unlink(session->spool_path);
    FILE *spool = fopen(session->spool_path, "w+e");
    if (!spool)
        return FAIL(error, "cannot write %s: %s", session->spool_path, g_strerror(errno));
    Twist twist = session->twist;
    twist.watcher = session->perf ? perf_sampler_watcher(session->perf, spool) : NULL;
    g_auto(Run) run = {0};
    if (twist.jit)
        jit_names_begin(twist.jit);
    bool ran = workbench_run(session->bench, session->subject, &twist, &run, error);
    if (ran && run_ended_as_usual(session->record, session->subject, &run)) {
        spool_replay(spool, run.started, session->bench->images, twist.jit, session->builder);
        g_autoptr(GPtrArray) figures = run_figures(&run, session->bench->lab.captures);
        FOR_EACH (const Series, figure, figures)
            figures_append(session->profile->figures, figure, session->profile->runs);
        session->profile->runs++;
        if (twist.after_sampling)
            twist.after_sampling(twist.data, &run);
    } else if (ran && session->profile->runs == 0) {
        ran = FAIL(error, "the sampled run %s", run_ending(&run).text);
    }
    if (twist.jit) {
        g_auto(Indexes) processes = spool_processes(spool);
        jit_names_end(twist.jit, &processes,
                      workbench_program(session->bench, session->subject)->folder);
    }
    fclose(spool);
    unlink(session->spool_path);
    return ran;
}

static bool sample_runs(const Session *session, double seconds, GError **error)
{
    const Profile *profile = session->profile;
    size_t enough = wants_gentle_sampling(session->record, session->subject) ? ENOUGH_FOR_PHASES
                                                                             : ENOUGH_SAMPLES;
    double start = monotonic_seconds();
    for (int tries = 1;; tries++) {
        if (!sample_run(session, error))
            return false;
        if (!session->perf && profile->sample_frames.count == 0 && tries >= 100)
            break;
        /* One stall of the machine must not leave a profile too thin to use. */
        double spent = monotonic_seconds() - start;
        if (profile->sample_frames.count < TOO_FEW_SAMPLES)
            spent = fmin(spent, tries * record_typical(session->record, session->subject, "wall"));
        if (profile->sample_frames.count >= enough || spent * (tries + 1) / tries > seconds)
            break;
    }
    if (profile->sample_frames.count > 0)
        return true;
    if (session->perf)
        return FAIL(error, "no samples came: the program is setuid, or hardly runs");
    return FAIL(
        error,
        "the timer sampler got no samples: the program is static or setuid, or hardly "
        "runs; perf_event_open (sysctl kernel.perf_event_paranoid=2) can sample static ones");
}

Profile *sample_subject(Workbench *bench, const Record *record, int subject, const Twist *twist,
                        double seconds, GError **error)
{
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
    if (twist->variables)
        texts_add_all(variables, twist->variables);
    if (!perf) {
        texts_add(variables, SPOOL_VARIABLE "=%s", spool_path);
        texts_add(variables, PERIOD_VARIABLE "=%.0f", period * 1e9);
    }
    g_autoptr(Profile) profile = object_new(&profile_schema);
    text_set(&profile->sampler, perf ? "perf" : "timer");
    /* A timer's signal waits for the return from the kernel, so the caller is charged. */
    profile->sees_kernel = !perf || perf_sampler_sees_kernel(perf);
    g_autoptr(ProfileBuilder) builder = profile_builder_new(profile);
    Session session = {bench, record, subject, *twist, spool_path, perf, profile, builder};
    session.twist.variables = variables;
    session.twist.preloads |= !perf;
    return sample_runs(&session, seconds, error) ? g_steal_pointer(&profile) : NULL;
}
