#include "probes/built_history.h"

#include "inquiry/experiment.h"
#include "launcher/clock.h"
#include "probes/files.h"
#include "probes/git.h"

#include <math.h>
#include <string.h>

static const char PLACEHOLDER[] = "{version}";
static const Field version_fields[] = {
    FIELD(Version, name), FIELD(Version, label), LIST_FIELD(Version, program, NULL), {0}};
static const Schema version_schema = {"version", sizeof(Version), version_fields, NULL};

static Version *version_at(History *history, int version)
{
    return ((BuiltHistory *)history)->versions->pdata[version];
}

static int add_version(BuiltHistory *built, const char *name)
{
    enum { SHORT_HASH = 10 };
    Version *version = objects_add(built->versions, &version_schema);
    text_set(&version->name, name);
    text_printf(&version->label, "%.*s", built->repository ? SHORT_HASH : G_MAXINT, name);
    return (int)built->versions->len - 1;
}

static int version_named(BuiltHistory *built, const char *name)
{
    FOR_EACH (const Version, known, built->versions)
        if (g_str_equal(known->name, name))
            return (int)known_index;
    return add_version(built, name);
}

/* A command that names the version finds its build by that; any other needs a folder of its own. */
static bool has_own_folder(const BuiltHistory *built)
{
    return built->repository || !strstr(built->run, PLACEHOLDER);
}

Program *built_history_add_program(BuiltHistory *built, int index, GPtrArray *programs,
                                   GError **error)
{
    const Version *version = version_at(&built->history, index);
    g_autofree char *command = command_with(built->run, PLACEHOLDER, version->name),
                    *tree = store_path(&built->store, "tree", version->name);
    Program *program = program_add(programs, command, built->bench->shell, error);
    if (!program)
        return NULL;
    program_copy_surroundings(program, built->pattern);
    g_free(program->folder);
    program->folder = has_own_folder(built) ? g_build_filename(tree, built->prefix, NULL)
                                            : g_strdup(built->folder);
    return program;
}

static bool run_version(BuiltHistory *built, const Version *version, Run *run, GError **error)
{
    if (!workbench_run(built->bench, 0, &(Twist){.program = version->program->pdata[0]}, run,
                       error))
        return false;
    g_autofree char *last_words =
        run->metrics[METRIC_EXIT_STATUS] != 0 ? run_last_words(run) : NULL;
    return !last_words || FAIL(error, "the --run command %s\n%s", run_ending(run).text, last_words);
}

static bool build_version(BuiltHistory *built, const Version *version, GError **error)
{
    g_autofree char *tree = store_path(&built->store, "tree", version->name);
    g_autofree char *command =
        command_with(built->build ? built->build : "", PLACEHOLDER, version->name);
    double began = monotonic_seconds();
    tree_remove(tree);
    if (has_own_folder(built) && g_mkdir_with_parents(tree, 0700) != 0)
        return FAIL(error, "cannot make %s", tree);
    if (built->repository && !git_check_out(built->repository, version->name, tree, error))
        return false;
    bool is_built =
        workbench_hook(built->bench, version->program->pdata[0], "build", command, "0", error);
    built->build_seconds = monotonic_seconds() - began;
    return is_built;
}

static bool build_and_try(BuiltHistory *built, const Version *version, const char *state,
                          GError **error)
{
    g_auto(Run) kept_run = {0};
    g_auto(Run) run = {0};
    if (g_strcmp0(state, "built") == 0 && run_version(built, version, &kept_run, NULL))
        return true;
    return build_version(built, version, error) && run_version(built, version, &run, error);
}

static bool prepare(History *history, int index, GError **error)
{
    BuiltHistory *built = (BuiltHistory *)history;
    Version *version = version_at(history, index);
    if (version->is_ready)
        return true;
    if (version->program->len == 0) {
        built->builds++;
        if (!built_history_add_program(built, index, version->program, error))
            return false;
    }
    /* An end that fails stops everything, so the user will have mended something. */
    bool is_end = index == built->line.at[0] || index == built->line.at[built->line.count - 1];
    g_autofree char *state = store_get(&built->store, "state", version->name);
    if (state && !g_str_equal(state, "built") && !is_end)
        return FAIL(error, "%s", state);
    g_autoptr(GError) failure = NULL;
    version->is_ready = build_and_try(built, version, state, &failure);
    if (version->is_ready || error_is(failure, ERROR_FAILED))
        store_put(&built->store, "state", version->name, failure ? failure->message : "built");
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return version->is_ready;
}

static bool measure(History *history, int index, double *cost, GError **error)
{
    BuiltHistory *built = (BuiltHistory *)history;
    g_auto(Run) run = {0};
    if (!run_version(built, version_at(history, index), &run, error))
        return false;
    *cost = cost_of_run(&built->bench->lab, &run, built->metric);
    return *cost > 0 ||
           FAIL(error, "the --run command gave no figure for %s", built->metric->metric);
}

static const char *label(History *history, int index)
{
    return version_at(history, index)->label;
}

static double now(History *history G_GNUC_UNUSED)
{
    return monotonic_seconds();
}

static Indexes branch(History *history, int merge)
{
    BuiltHistory *built = (BuiltHistory *)history;
    Indexes line = {0};
    g_autoptr(GPtrArray) commits =
        built->repository ? git_branch(built->repository, version_at(history, merge)->name)
                          : texts_new();
    FOR_EACH (const char, commit, commits)
        indexes_add(&line, version_named(built, commit));
    return line;
}

static bool recall(History *history, const char *key, Numbers *costs)
{
    const BuiltHistory *built = (BuiltHistory *)history;
    g_autofree char *full_key = g_strconcat(key, built->metric->metric, NULL),
                    *text = store_get(&built->store, "costs", full_key);
    char *end = text;
    for (double cost; end && (cost = g_ascii_strtod(end, &end)) > 0;)
        numbers_add(costs, cost);
    return costs->count > 0;
}

static void remember(History *history, const char *key, const Numbers *costs)
{
    const BuiltHistory *built = (BuiltHistory *)history;
    g_autofree char *full_key = g_strconcat(key, built->metric->metric, NULL);
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < costs->count; i++)
        g_string_append_printf(text, "%.9g\n", costs->at[i]);
    store_put(&built->store, "costs", full_key, text->str);
}

static void announce(History *history, int versions_left, int version)
{
    const BuiltHistory *built = (BuiltHistory *)history;
    double each =
        fmax(built->build_seconds, (monotonic_seconds() - built->began) / MAX(1, built->builds));
    g_autofree char *doing =
        g_strdup_printf("%d versions left, trying %s", versions_left, label(history, version));
    lab_announce(&built->bench->lab, doing, each * (2 + ceil(log2(MAX(1, versions_left)))));
}

static GPtrArray *names_of(BuiltHistory *built, const char *versions, const char *good,
                           const char *bad, GError **error)
{
    if (!versions) {
        built->repository = git_line(built->folder, error, "rev-parse", "--show-toplevel", NULL);
        built->prefix = built->repository
                            ? git_line(built->folder, error, "rev-parse", "--show-prefix", NULL)
                            : NULL;
        return built->prefix ? git_span(built->repository, good, bad, error) : NULL;
    }
    g_autoptr(GPtrArray) names = texts_new();
    g_auto(GStrv) parts = g_strsplit_set(versions, ",\n", -1);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part) && !texts_contain(names, *part))
            texts_add(names, "%s", *part);
    if (names->len < 2)
        error_set(error, ERROR_USAGE, "--versions needs two or more, between commas");
    else if (!strstr(built->run, PLACEHOLDER) &&
             !(built->build && strstr(built->build, PLACEHOLDER)))
        error_set(error, ERROR_USAGE, "--run or --build must say where %s goes", PLACEHOLDER);
    else
        return g_steal_pointer(&names);
    return NULL;
}

BuiltHistory *built_history_new(const char *folder, const char *build, const char *run,
                                const char *versions, const char *good, const char *bad,
                                GError **error)
{
    BuiltHistory start = {{prepare, measure, label, now, branch, recall, remember, announce},
                          .folder = folder,
                          .build = build,
                          .run = run,
                          .versions = objects_new(),
                          .began = monotonic_seconds()};
    g_autoptr(BuiltHistory) built = g_memdup2(&start, sizeof start);
    g_autoptr(GPtrArray) names = names_of(built, versions, good, bad, error);
    if (!names)
        return NULL;
    FOR_EACH (const char, name, names)
        indexes_add(&built->line, add_version(built, name));
    g_autofree char *place = g_canonicalize_filename(folder, NULL),
                    *identity = g_strjoin("\n", place, build ? build : "", run, NULL);
    return store_open(identity, &built->store, error) ? g_steal_pointer(&built) : NULL;
}

void built_history_free(BuiltHistory *built)
{
    store_close(&built->store);
    indexes_clear(&built->line);
    g_ptr_array_unref(built->versions);
    g_free(built->repository);
    g_free(built->prefix);
    g_free(built);
}

void built_history_describe(const BuiltHistory *built, Step *step)
{
    enum { MOST_FILES = 500 };
    if (!built->repository)
        return;
    const Version *from = built->versions->pdata[step->from],
                  *to = built->versions->pdata[step->to];
    g_autofree char *title =
        git_line(built->repository, NULL, "log", "-1", "--format=%s", to->name, "--", NULL);
    g_autoptr(GPtrArray) files = git_lines(built->repository, NULL, "diff-tree", "-r",
                                           "--name-only", from->name, to->name, "--", NULL);
    text_set(&step->revision, to->name);
    text_set(&step->title, title);
    for (guint i = 0; files && i < MIN(files->len, MOST_FILES); i++)
        texts_add(step->files, "%s", (const char *)files->pdata[i]);
}
