#include "probes/callgrind.h"

#include "formats/lines.h"
#include "probes/files.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

double counting_seconds(const Record *record, int subject)
{
    /* Failing is free, and its reason is more use than advice to raise the budget. */
    if (!valgrind_is_there(NULL))
        return 0;
    const double start_up = 0.4, slowdown = 30;
    return start_up + slowdown * record_typical(record, subject, "user") +
           record_typical(record, subject, "wall");
}

bool valgrind_is_there(GError **error)
{
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    return valgrind || FAIL(error, "exact counts need valgrind (apt install valgrind)");
}

/* The geometry is pinned: valgrind guesses the host's, and sometimes badly. */
const char *const *simulation_options(const char *key)
{
#define SIMULATED "--cache-sim=yes", "--branch-sim=yes", "--I1=32768,8,64", "--LL=8388608,16,64"
    static const char *const usual[] = {SIMULATED, "--D1=32768,8,64", NULL};
    static const char *const many_ways[] = {SIMULATED, "--D1=32768,128,64", NULL};
    if (!*key)
        return NULL;
    return g_str_equal(key, COUNTS_MANY_WAYS) ? many_ways : usual;
}

static GPtrArray *wrapper_for(const char *folder, const char *const *options)
{
    /* To valgrind, a percent sign in a path is a placeholder. */
    g_autoptr(GString) place = g_string_new(folder);
    g_string_replace(place, "%", "%%", 0);
    GPtrArray *words = texts_new();
    static const char *const fixed[] = {
        "valgrind",      "--tool=callgrind", "--trace-children=yes", "--show-below-main=yes",
        "--demangle=no", "--vgdb=no",        "--fair-sched=yes"};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        texts_add(words, "%s", fixed[i]);
    texts_add(words, "--callgrind-out-file=%s/counts.%%p", place->str);
    texts_add(words, "--log-file=%s/log.%%p", place->str);
    for (; options && *options; options++)
        texts_add(words, "%s", *options);
    return words;
}

/* Valgrind writes a plausible file even when it has met an instruction that it cannot run. */
static bool check_log(const char *log, GError **error)
{
    if (strstr(log, "nrecognised instruction") || strstr(log, "unhandled instruction"))
        return FAIL(error, "valgrind cannot run an instruction in this program (AVX-512, perhaps)");
    if (strstr(log, "debuginfo reader"))
        return FAIL(
            error,
            "this valgrind cannot read the program's debug information; build with -gdwarf-4");
    return true;
}

static bool read_counts(const char *name, char *text, const Counting *counting, Counts *counts,
                        GError **error)
{
    /* "counts.PID", or "counts.PID.PART". */
    const char *part = strchr(name + strlen("counts."), '.');
    if (counting->on_part)
        counting->on_part(counting->data, part ? (int)strtol(part + 1, NULL, 10) : 0);
    g_autoptr(GPtrArray) lines = lines_cut(text);
    return callgrind_read(
        lines, &(CallgrindOptions){name_for_people, counting->on_instruction, counting->data},
        counts, error);
}

static bool read_folder(const char *folder, const Counting *counting, Counts *counts,
                        GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    if (!entries)
        return false;
    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = NULL;
        if (!g_file_get_contents(path, &text, NULL, error))
            return false;
        if (g_str_has_prefix(name, "log") ? !check_log(text, error)
                                          : !read_counts(name, text, counting, counts, error))
            return false;
    }
    return true;
}

static bool count_into(Workbench *bench, const Record *record, int subject, const Twist *twist,
                       const char *folder, const Counting *counting, Counts *counts, GError **error)
{
    g_auto(Run) run = {0};
    if (!workbench_run(bench, subject, twist, &run, error))
        return false;
    if (run.timed_out)
        return FAIL(error,
                    "counting under valgrind did not end within the budget; try --budget %.0f",
                    10 * ceil(record->budget / 2.5));
    if (!read_folder(folder, counting, counts, error))
        return false;
    if (!run_ended_as_usual(record, subject, &run))
        return FAIL(error, "under valgrind the command %s", run_ending(&run).text);
    return count_of(&counts->totals, 0) > 0 || FAIL(error, "valgrind counted nothing");
}

Counts *count_subject(Workbench *bench, const Record *record, int subject, const Counting *counting,
                      double seconds, GError **error)
{
    if (!valgrind_is_there(error))
        return NULL;
    g_autofree char *folder = workbench_scratch_path(bench, "callgrind", error);
    if (!folder)
        return NULL;
    g_mkdir(folder, 0700);
    g_autoptr(GPtrArray) wrapper = wrapper_for(folder, counting->options);
    g_autoptr(GPtrArray) variables = texts_new();
    texts_add(variables, "DEBUGINFOD_URLS="); /* or valgrind would go to the network */
    texts_add(variables,
              "OMP_WAIT_POLICY=passive"); /* threads take turns, so spinning is endless */
    hash_seeds_fix(variables, 1);
    if (counting->twist)
        texts_add_all(variables, counting->twist->variables);
    Twist twist = counting->twist ? *counting->twist : (Twist){0};
    twist.wrapper = wrapper;
    twist.variables = variables;
    twist.timeout = fmax(seconds, 0.1);
    g_autoptr(Counts) counts = object_new(&counts_schema);
    bool counted = count_into(bench, record, subject, &twist, folder, counting, counts, error);
    tree_remove(folder);
    return counted ? g_steal_pointer(&counts) : NULL;
}
