#include "probes/shelf.h"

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
    return ((Shelf *)history)->versions->pdata[version];
}

static int add_version(Shelf *shelf, const char *name)
{
    enum { SHORT_HASH = 10 };
    Version *version = objects_add(shelf->versions, &version_schema);
    text_set(&version->name, name);
    text_printf(&version->label, "%.*s", shelf->repository ? SHORT_HASH : G_MAXINT, name);
    return (int)shelf->versions->len - 1;
}

static int version_named(Shelf *shelf, const char *name)
{
    FOR_EACH (const Version, known, shelf->versions)
        if (g_str_equal(known->name, name))
            return (int)known_index;
    return add_version(shelf, name);
}

/* A command that names the version finds its build by that; any other needs a folder of its own. */
static bool has_own_folder(const Shelf *shelf)
{
    return shelf->repository || !strstr(shelf->run, PLACEHOLDER);
}

Program *shelf_add_program(Shelf *shelf, int index, GPtrArray *programs, GError **error)
{
    const Version *version = version_at(&shelf->history, index);
    g_autofree char *command = command_with(shelf->run, PLACEHOLDER, version->name),
                    *tree = store_path(&shelf->store, "tree", version->name);
    Program *program = program_add(programs, command, shelf->bench->shell, error);
    if (!program)
        return NULL;
    program_copy_surroundings(program, shelf->pattern);
    g_free(program->folder);
    program->folder = has_own_folder(shelf) ? g_build_filename(tree, shelf->prefix, NULL)
                                            : g_strdup(shelf->folder);
    return program;
}

static bool run_version(Shelf *shelf, const Version *version, Run *run, GError **error)
{
    if (!workbench_run(shelf->bench, 0, &(Twist){.program = version->program->pdata[0]}, run,
                       error))
        return false;
    g_autofree char *last_words =
        run->metrics[METRIC_EXIT_STATUS] != 0 ? run_last_words(run) : NULL;
    return !last_words || FAIL(error, "the --run command %s\n%s", run_ending(run).text, last_words);
}

static bool build_version(Shelf *shelf, const Version *version, GError **error)
{
    g_autofree char *tree = store_path(&shelf->store, "tree", version->name);
    g_autofree char *command =
        command_with(shelf->build ? shelf->build : "", PLACEHOLDER, version->name);
    double began = monotonic_seconds();
    tree_remove(tree);
    if (has_own_folder(shelf) && g_mkdir_with_parents(tree, 0700) != 0)
        return FAIL(error, "cannot make %s", tree);
    if (shelf->repository && !git_check_out(shelf->repository, version->name, tree, error))
        return false;
    bool is_built =
        workbench_hook(shelf->bench, version->program->pdata[0], "build", command, "0", error);
    shelf->build_seconds = monotonic_seconds() - began;
    return is_built;
}

static bool build_and_try(Shelf *shelf, const Version *version, const char *state, GError **error)
{
    g_auto(Run) kept_run = {0};
    g_auto(Run) run = {0};
    if (g_strcmp0(state, "built") == 0 && run_version(shelf, version, &kept_run, NULL))
        return true;
    return build_version(shelf, version, error) && run_version(shelf, version, &run, error);
}

static bool prepare(History *history, int index, GError **error)
{
    Shelf *shelf = (Shelf *)history;
    Version *version = version_at(history, index);
    if (version->is_ready)
        return true;
    if (version->program->len == 0) {
        shelf->builds++;
        if (!shelf_add_program(shelf, index, version->program, error))
            return false;
    }
    /* An end that fails stops everything, so the user will have mended something. */
    bool is_end = index == shelf->line.at[0] || index == shelf->line.at[shelf->line.count - 1];
    g_autofree char *state = store_get(&shelf->store, "state", version->name);
    if (state && !g_str_equal(state, "built") && !is_end)
        return FAIL(error, "%s", state);
    g_autoptr(GError) failure = NULL;
    version->is_ready = build_and_try(shelf, version, state, &failure);
    if (version->is_ready || error_is(failure, ERROR_FAILED))
        store_put(&shelf->store, "state", version->name, failure ? failure->message : "built");
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return version->is_ready;
}

static bool measure(History *history, int index, double *cost, GError **error)
{
    Shelf *shelf = (Shelf *)history;
    g_auto(Run) run = {0};
    if (!run_version(shelf, version_at(history, index), &run, error))
        return false;
    *cost = cost_of_run(&shelf->bench->lab, &run, shelf->metric);
    return *cost > 0 ||
           FAIL(error, "the --run command gave no figure for %s", shelf->metric->metric);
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
    Shelf *shelf = (Shelf *)history;
    Indexes line = {0};
    g_autoptr(GPtrArray) commits =
        shelf->repository ? git_branch(shelf->repository, version_at(history, merge)->name)
                          : texts_new();
    FOR_EACH (const char, commit, commits)
        indexes_add(&line, version_named(shelf, commit));
    return line;
}

static bool recall(History *history, const char *key, Numbers *costs)
{
    const Shelf *shelf = (Shelf *)history;
    g_autofree char *full_key = g_strconcat(key, shelf->metric->metric, NULL),
                    *text = store_get(&shelf->store, "costs", full_key);
    char *end = text;
    for (double cost; end && (cost = g_ascii_strtod(end, &end)) > 0;)
        numbers_add(costs, cost);
    return costs->count > 0;
}

static void remember(History *history, const char *key, const Numbers *costs)
{
    const Shelf *shelf = (Shelf *)history;
    g_autofree char *full_key = g_strconcat(key, shelf->metric->metric, NULL);
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < costs->count; i++)
        g_string_append_printf(text, "%.9g\n", costs->at[i]);
    store_put(&shelf->store, "costs", full_key, text->str);
}

static void announce(History *history, int versions_left, int version)
{
    const Shelf *shelf = (Shelf *)history;
    double each =
        fmax(shelf->build_seconds, (monotonic_seconds() - shelf->began) / MAX(1, shelf->builds));
    g_autofree char *doing =
        g_strdup_printf("%d versions left, trying %s", versions_left, label(history, version));
    lab_announce(&shelf->bench->lab, doing, each * (2 + ceil(log2(MAX(1, versions_left)))));
}

static GPtrArray *names_of(Shelf *shelf, const char *versions, const char *good, const char *bad,
                           GError **error)
{
    if (!versions) {
        shelf->repository = git_line(shelf->folder, error, "rev-parse", "--show-toplevel", NULL);
        shelf->prefix = shelf->repository
                            ? git_line(shelf->folder, error, "rev-parse", "--show-prefix", NULL)
                            : NULL;
        return shelf->prefix ? git_span(shelf->repository, good, bad, error) : NULL;
    }
    g_autoptr(GPtrArray) names = texts_new();
    g_auto(GStrv) parts = g_strsplit_set(versions, ",\n", -1);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part) && !texts_contain(names, *part))
            texts_add(names, "%s", *part);
    if (names->len < 2)
        error_set(error, ERROR_USAGE, "--versions needs two or more, between commas");
    else if (!strstr(shelf->run, PLACEHOLDER) &&
             !(shelf->build && strstr(shelf->build, PLACEHOLDER)))
        error_set(error, ERROR_USAGE, "--run or --build must say where %s goes", PLACEHOLDER);
    else
        return g_steal_pointer(&names);
    return NULL;
}

Shelf *shelf_new(const char *folder, const char *build, const char *run, const char *versions,
                 const char *good, const char *bad, GError **error)
{
    Shelf start = {{prepare, measure, label, now, branch, recall, remember, announce},
                   .folder = folder,
                   .build = build,
                   .run = run,
                   .versions = objects_new(),
                   .began = monotonic_seconds()};
    g_autoptr(Shelf) shelf = g_memdup2(&start, sizeof start);
    g_autoptr(GPtrArray) names = names_of(shelf, versions, good, bad, error);
    if (!names)
        return NULL;
    FOR_EACH (const char, name, names)
        indexes_add(&shelf->line, add_version(shelf, name));
    g_autofree char *place = g_canonicalize_filename(folder, NULL),
                    *identity = g_strjoin("\n", place, build ? build : "", run, NULL);
    return store_open(identity, &shelf->store, error) ? g_steal_pointer(&shelf) : NULL;
}

void shelf_free(Shelf *shelf)
{
    store_close(&shelf->store);
    indexes_clear(&shelf->line);
    g_ptr_array_unref(shelf->versions);
    g_free(shelf->repository);
    g_free(shelf->prefix);
    g_free(shelf);
}

void shelf_describe(const Shelf *shelf, Step *step)
{
    enum { MOST_FILES = 500 };
    if (!shelf->repository)
        return;
    const Version *from = shelf->versions->pdata[step->from],
                  *to = shelf->versions->pdata[step->to];
    g_autofree char *title =
        git_line(shelf->repository, NULL, "log", "-1", "--format=%s", to->name, "--", NULL);
    g_autoptr(GPtrArray) files = git_lines(shelf->repository, NULL, "diff-tree", "-r",
                                           "--name-only", from->name, to->name, "--", NULL);
    text_set(&step->revision, to->name);
    text_set(&step->title, title);
    for (guint i = 0; files && i < MIN(files->len, MOST_FILES); i++)
        texts_add(step->files, "%s", (const char *)files->pdata[i]);
}
