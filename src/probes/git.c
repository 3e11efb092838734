#include "probes/git.h"

#include "base/arrays.h"
#include "probes/interrupt.h"

/* Nothing is fetched, no hook runs, and a caller's own repository variables do not redirect us. */
static GStrv environment(void)
{
    static const char *const unset[] = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE",
                                        "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"};
    static const char *const set[][2] = {{"GIT_OPTIONAL_LOCKS", "0"},
                                         {"GIT_ALLOW_PROTOCOL", "file"},
                                         {"GIT_NO_LAZY_FETCH", "1"},
                                         {"GIT_LFS_SKIP_SMUDGE", "1"},
                                         {"LC_ALL", "C"}};
    GStrv variables = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(unset); i++)
        variables = g_environ_unsetenv(variables, unset[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(set); i++)
        variables = g_environ_setenv(variables, set[i][0], set[i][1], true);
    return variables;
}

static GPtrArray *run_git(const char *folder, GError **error, const char *first, va_list rest)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    const char *const start[] = {
        "git", "-C", folder, "-c", "core.hooksPath=/dev/null", "-c", "core.quotePath=false"};
    for (size_t i = 0; i < G_N_ELEMENTS(start); i++)
        g_ptr_array_add(words, (void *)start[i]);
    for (const char *word = first; word; word = va_arg(rest, const char *))
        g_ptr_array_add(words, (void *)word);
    g_ptr_array_add(words, NULL);
    g_auto(GStrv) variables = environment();
    g_autofree char *out = NULL, *complaint = NULL;
    int status = 0;
    bool ran = g_spawn_sync(NULL, (char **)words->pdata, variables, G_SPAWN_SEARCH_PATH, NULL, NULL,
                            &out, &complaint, &status, NULL);
    if (!interrupt_check(error))
        return NULL;
    if (!ran || status != 0) {
        error_set(error, ERROR_FAILED, "git %s: %s", first,
                  ran ? g_strchomp(complaint) : "git cannot be run (apt install git)");
        return NULL;
    }
    GPtrArray *lines = texts_new();
    g_auto(GStrv) parts = g_strsplit(out, "\n", -1);
    for (char **part = parts; *part; part++)
        if (**part)
            texts_add(lines, "%s", *part);
    return lines;
}

GPtrArray *git_lines(const char *folder, GError **error, const char *first, ...)
{
    va_list rest;
    va_start(rest, first);
    GPtrArray *lines = run_git(folder, error, first, rest);
    va_end(rest);
    return lines;
}

char *git_line(const char *folder, GError **error, const char *first, ...)
{
    va_list rest;
    va_start(rest, first);
    g_autoptr(GPtrArray) lines = run_git(folder, error, first, rest);
    va_end(rest);
    return lines ? g_strdup(lines->len > 0 ? lines->pdata[0] : "") : NULL;
}

static const char *shallow_hint(const char *folder)
{
    g_autofree char *answer = git_line(folder, NULL, "rev-parse", "--is-shallow-repository", NULL);
    return g_strcmp0(answer, "true") == 0
               ? "; this is a shallow clone, so run git fetch --unshallow first"
               : "";
}

static char *commit_named(const char *folder, const char *name, GError **error)
{
    g_autofree char *wanted = g_strconcat(name, "^{commit}", NULL);
    char *hash = git_line(folder, NULL, "rev-parse", "--verify", "--end-of-options", wanted, NULL);
    if (!hash)
        error_set(error, ERROR_FAILED, "unknown revision '%s'%s", name, shallow_hint(folder));
    return hash;
}

static bool is_ancestor(const char *folder, const char *older, const char *newer)
{
    g_autofree char *answer =
        git_line(folder, NULL, "merge-base", "--is-ancestor", older, newer, NULL);
    return answer != NULL;
}

static GPtrArray *commits_after(const char *folder, const char *older, const char *newer,
                                GError **error)
{
    return git_lines(folder, error, "rev-list", "--first-parent", "--reverse", newer, "--not",
                     older, "--", NULL);
}

GPtrArray *git_span(const char *folder, const char *good, const char *bad, GError **error)
{
    g_autofree char *first = commit_named(folder, good, error);
    g_autofree char *last = first ? commit_named(folder, bad, error) : NULL;
    if (!last)
        return NULL;
    GPtrArray *commits = NULL;
    if (g_str_equal(first, last))
        error_set(error, ERROR_USAGE, "%s and %s are the same commit", good, bad);
    else if (is_ancestor(folder, last, first))
        error_set(error, ERROR_USAGE,
                  "%s comes after %s; give the older one first, whichever is faster", good, bad);
    else if (!is_ancestor(folder, first, last))
        error_set(error, ERROR_FAILED, "%s is not in the history of %s%s", good, bad,
                  *shallow_hint(folder) ? shallow_hint(folder) : "; start from their merge base");
    else if ((commits = commits_after(folder, first, last, error)))
        g_ptr_array_insert(commits, 0, g_steal_pointer(&first));
    return commits;
}

GPtrArray *git_branch(const char *folder, const char *merge)
{
    g_autofree char *mainline = g_strconcat(merge, "^1", NULL),
                    *tip = g_strconcat(merge, "^2", NULL);
    GPtrArray *commits = commits_after(folder, mainline, tip, NULL);
    g_autofree char *parent =
        commits && commits->len > 0 ? g_strconcat(commits->pdata[0], "^", NULL) : NULL;
    char *fork = parent ? commit_named(folder, parent, NULL) : NULL;
    if (fork)
        g_ptr_array_insert(commits, 0, fork);
    return commits ? commits : texts_new();
}

static bool check_out_submodules(const char *repository, const char *place, GError **error)
{
    g_autoptr(GPtrArray) entries = git_lines(place, error, "ls-files", "--stage", NULL);
    for (guint i = 0; entries && i < entries->len; i++) {
        /* "160000 HASH 0\tPATH" */
        g_auto(GStrv) parts = g_str_has_prefix(entries->pdata[i], "160000 ")
                                  ? g_strsplit_set(entries->pdata[i], " \t", 4)
                                  : NULL;
        if (!parts || g_strv_length(parts) < 4)
            continue;
        g_autofree char *source = g_build_filename(repository, parts[3], NULL),
                        *target = g_build_filename(place, parts[3], NULL);
        g_autofree char *mark = g_build_filename(source, ".git", NULL);
        if (!g_file_test(mark, G_FILE_TEST_EXISTS))
            return FAIL(
                error, "the submodule %s is not there; run git submodule update --init --recursive",
                parts[3]);
        if (!git_check_out(source, parts[1], target, error))
            return false;
    }
    return entries != NULL;
}

bool git_check_out(const char *repository, const char *revision, const char *place, GError **error)
{
    /* A clone that borrows the objects, since `git worktree` would write to the user's repository.
     */
    g_autofree char *cloned = git_line(repository, error, "clone", "--quiet", "--shared",
                                       "--no-checkout", "--", repository, place, NULL);
    g_autofree char *checked_out =
        cloned ? git_line(place, error, "checkout", "--quiet", "--detach", revision, NULL) : NULL;
    return checked_out && check_out_submodules(repository, place, error);
}
