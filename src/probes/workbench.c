#include "probes/workbench.h"

#include "launcher/clock.h"
#include "probes/files.h"
#include "probes/interrupt.h"
#include "probes/knob.h"
#include "probes/preloading.h"
#include "probes/probe.h"

#include <linux/perf_event.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static const double GRACE_SECONDS = 1;

/* In the order of the metrics from METRIC_CYCLES. */
static const CounterEvent counters[LAUNCH_COUNTERS] = {
    {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    {PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
    {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
};

/* The padding keeps the environment's size, and so the stack's place, the same in every run. */
static GStrv environment_for(const char *iteration)
{
    g_autofree char *padding = g_strnfill(17 - MIN(17, strlen(iteration)), '.');
    GStrv variables = g_environ_setenv(g_get_environ(), "HYPERFINE_ITERATION", iteration, true);
    return g_environ_setenv(variables, "BENCHWHY_PADDING", padding, true);
}

bool workbench_hook(Workbench *bench, const Program *program, const char *kind, const char *text,
                    const char *iteration, GError **error)
{
    if (!*text)
        return true;
    if (!bench->hook_launcher)
        bench->hook_launcher = launcher_new(false, error);
    g_autoptr(GPtrArray) words =
        bench->hook_launcher ? shell_words(bench->shell, text, error) : NULL;
    g_autofree char *path = words ? executable_path(words->pdata[0], "", error) : NULL;
    /* A file, not a pipe: a server that the hook starts must be able to go on writing. */
    g_autofree char *log = path ? workbench_scratch_path(bench, "hook-errors", error) : NULL;
    if (!log)
        return false;
    unlink(log);
    bool shows = g_str_equal(program->output, "inherit");
    g_auto(GStrv) variables = environment_for(iteration);
    Launch launch = {path,
                     words,
                     variables,
                     program->folder,
                     .output = shows ? "inherit" : "null",
                     .errors = shows ? "inherit" : log};
    g_auto(Run) run = {0};
    if (!launcher_run(bench->hook_launcher, &launch, &run, error))
        return false;
    if (run.metrics[METRIC_EXIT_STATUS] == 0)
        return true;
    run.err.size = g_file_get_contents(log, &run.err.text, NULL, NULL);
    g_autofree char *last_words = run_last_words(&run);
    return FAIL(error, "the --%s command `%s` %s; add `|| true` if that is harmless\n%s", kind,
                text, run_ending(&run).text, last_words);
}

bool workbench_tidy(Workbench *bench, GError **error)
{
    const Program *staged = g_steal_pointer(&bench->staged);
    if (!interrupt_check(NULL)) {
        /* Ctrl-C reached the hooks' launcher too. */
        g_clear_pointer(&bench->hook_launcher, launcher_free);
        interrupt_forget();
    }
    return !staged || workbench_hook(bench, staged, "cleanup", staged->cleanup, "0", error);
}

static bool set_stage(Workbench *bench, const Program *program, GError **error)
{
    const Program *staged = bench->staged;
    if (staged && g_str_equal(staged->setup, program->setup) &&
        g_str_equal(staged->cleanup, program->cleanup))
        return true;
    if (!interrupt_check(error) || !workbench_tidy(bench, error) ||
        !workbench_hook(bench, program, "setup", program->setup, "0", error))
        return false;
    bench->staged = program;
    return true;
}

static void set_variables(GStrv *variables, const GPtrArray *assignments)
{
    for (guint i = 0; assignments && i < assignments->len; i++) {
        g_auto(GStrv) parts = g_strsplit(assignments->pdata[i], "=", 2);
        *variables = g_environ_setenv(*variables, parts[0], parts[1], true);
    }
}

static void add_words(GPtrArray *words, const Program *program, long loops)
{
    g_autofree char *number = g_strdup_printf("%ld", loops);
    FOR_EACH (const char, word, program->words) {
        GString *filled = g_string_new(word);
        if (loops > 0)
            g_string_replace(filled, LOOPS_PLACEHOLDER, number, 0);
        g_ptr_array_add(words, g_string_free(filled, false));
    }
}

static bool launch_program(Workbench *bench, const Program *program, const Twist *twist,
                           const char *iteration, bool counts, Run *run, GError **error)
{
    g_autoptr(GPtrArray) words = texts_new();
    if (twist->wrapper)
        texts_add_all(words, twist->wrapper);
    add_words(words, program, twist->loops > 0 ? twist->loops : bench->loops);
    if (twist->wrapper && twist->executable)
        text_set((char **)&words->pdata[twist->wrapper->len], twist->executable);
    const char *first = twist->executable && !twist->wrapper ? twist->executable : words->pdata[0];
    g_autofree char *path = executable_path(first, program->folder, error);
    g_auto(GStrv) variables = environment_for(iteration);
    set_variables(&variables, program->variables);
    set_variables(&variables, twist->variables);
    if (!path || (twist->preloads && !preload_add(bench, path, &variables, error)))
        return false;

    Launch launch = {path,
                     words,
                     variables,
                     program->folder,
                     *program->input ? program->input : NULL,
                     twist->output ? twist->output : program->output,
                     g_str_equal(program->output, "inherit") ? "inherit" : "pipe",
                     .watcher = twist->watcher};
    launch.request = (LaunchRequest){
        .own_group = true,
        .fixed_addresses = twist->fixed_addresses,
        .timeout = twist->timeout > 0 ? twist->timeout : bench->timeout,
        /* A --conclude command is there to deal with what was left running. */
        .grace = *program->conclude ? 0 : GRACE_SECONDS,
        .counter_count = counts ? LAUNCH_COUNTERS : 0,
    };
    memcpy(launch.request.counters, counters, sizeof counters);
    if (twist->just_before)
        twist->just_before(twist->data);
    return launcher_run(bench->launcher, &launch, run, error);
}

static bool run_with_hooks(Workbench *bench, int subject, const Twist *twist, const char *iteration,
                           bool counts, Run *run, GError **error)
{
    const Program *program = twist->program ? twist->program : workbench_program(bench, subject);
    return set_stage(bench, program, error) &&
           workbench_hook(bench, program, "prepare", program->prepare, iteration, error) &&
           launch_program(bench, program, twist, iteration, counts, run, error) &&
           workbench_hook(bench, program, "conclude", program->conclude, iteration, error);
}

bool workbench_run(Workbench *bench, int subject, const Twist *twist, Run *run, GError **error)
{
    return run_with_hooks(bench, subject, twist, "probe", false, run, error);
}

static bool run_timed(Lab *lab, int subject, const char *iteration, Run *run, GError **error)
{
    Workbench *bench = workbench_of(lab);
    if (!run_with_hooks(bench, subject, &(Twist){0}, iteration, !bench->lacks_counters, run, error))
        return false;
    host_note_own_work(bench->host, run->metrics[METRIC_CPU]);
    return true;
}

bool run_ended_as_usual(const Record *record, int subject, const Run *run)
{
    return !run->timed_out &&
           run->metrics[METRIC_EXIT_STATUS] == record_typical(record, subject, "exit-status");
}

static double now(Lab *lab G_GNUC_UNUSED)
{
    return monotonic_seconds();
}

static void watch(Lab *lab, int round, Machine *machine)
{
    if (round == LAST_ROUND)
        host_summarise(workbench_of(lab)->host, machine);
    else
        host_sample(workbench_of(lab)->host, round, machine);
}

Workbench *workbench_new(GPtrArray *programs, GError **error)
{
    Launcher *launcher = launcher_new(true, error);
    if (!launcher)
        return NULL;
    Workbench bench = {
        .lab = {now, run_timed, knob_run, knob_values, watch, .probes = probes_all()},
        .sampler = "auto",
        .programs = g_ptr_array_ref(programs),
        .launcher = launcher,
        .lacks_counters = !host_has_counters(),
        .host = host_watch_new(),
        .images = images_new(),
    };
    return g_memdup2(&bench, sizeof bench);
}

Workbench *workbench_beside(const Workbench *bench)
{
    Workbench *other = workbench_new(bench->programs, NULL);
    if (other) {
        other->shell = bench->shell;
        other->sampler = bench->sampler;
        other->timeout = bench->timeout;
        other->loops = bench->loops;
    }
    return other;
}

void workbench_free(Workbench *bench)
{
    launcher_free(bench->launcher);
    g_clear_pointer(&bench->hook_launcher, launcher_free);
    g_datalist_clear(&bench->kept);
    images_free(bench->images);
    if (bench->scratch)
        tree_remove(bench->scratch);
    g_free(bench->scratch);
    g_free(bench->host);
    g_ptr_array_unref(bench->programs);
    g_free(bench);
}

const Program *workbench_program(const Workbench *bench, int subject)
{
    return bench->programs->pdata[subject];
}

char *workbench_scratch_path(Workbench *bench, const char *name, GError **error)
{
    if (!bench->scratch)
        bench->scratch = scratch_folder_new(error);
    return bench->scratch ? g_build_filename(bench->scratch, name, NULL) : NULL;
}

void hash_seeds_fix(GPtrArray *variables, int seed)
{
    texts_add(variables, "PYTHONHASHSEED=%02d", seed);
    texts_add(variables, "PERL_HASH_SEED=%02d", seed);
    texts_add(variables, "PERL_PERTURB_KEYS=0");
}
