#include "model/observations/start_up.h"
#include "probes/run/workbench.h"
#include "stats/summary.h"

enum { RUNS = 25 };

static bool observe(Lab *lab, Record *record, int subject, const char *key,
                    double seconds G_GNUC_UNUSED, GError **error)
{
    Workbench *bench = workbench_of(lab);
    const Program *program = workbench_program(bench, subject);
    g_autoptr(GPtrArray) words = texts_new();
    texts_add_all(words, program->words);
    g_ptr_array_set_size(words, program->through_shell ? (int)words->len - 1 : 0);
    texts_add(words, "true");
    g_autofree char *path = executable_path(words->pdata[0], "", error);
    if (!path)
        return false;

    g_auto(GStrv) variables = g_get_environ();
    Launch launch = {path, words, variables, .output = "null", .errors = "null"};
    g_auto(Numbers) times = {0};
    for (int i = 0; i < RUNS; i++) {
        g_auto(Run) run = {0};
        if (!launcher_run(bench->launcher, &launch, &run, error))
            return false;
        numbers_add(&times, run.metrics[METRIC_WALL]);
    }
    StartUp *start_up = record_observe(record, &start_up_schema, subject, key);
    start_up->seconds = median(&times);
    start_up->through_shell = program->through_shell;
    return true;
}

static double cost(const Record *record G_GNUC_UNUSED, int subject G_GNUC_UNUSED,
                   const char *key G_GNUC_UNUSED)
{
    return 0.001 * RUNS;
}

const Probe probe_start_up = {&start_up_schema, "timing an empty program", .essential = true,
                              .cost = cost, .observe = observe};
