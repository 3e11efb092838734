#include "probes/versions/submodules.h"

#include <string.h>

static const Field fields[] = {FIELD(Submodule, path),
                               FIELD(Submodule, revision),
                               FIELD(Submodule, name),
                               FIELD(Submodule, url),
                               {0}};
static const Schema submodule_schema = {"submodule", sizeof(Submodule), fields, NULL};

static void read_names_and_urls(const Repository *repository, GPtrArray *submodules)
{
    g_autoptr(GPtrArray) settings =
        git_lines(repository, NULL, "config", "-z", "--file", ".gitmodules", "--list", NULL);
    for (guint i = 0; settings && i < settings->len; i++) {
        g_auto(GStrv) path = g_strsplit(settings->pdata[i], ".path\n", 2);
        Submodule *submodule = path[1] && g_str_has_prefix(path[0], "submodule.")
                                   ? objects_find(submodules, offsetof(Submodule, path), path[1])
                                   : NULL;
        if (!submodule)
            continue;
        text_set(&submodule->name, path[0] + strlen("submodule."));
        g_autofree char *url_key = g_strconcat(path[0], ".url\n", NULL);
        FOR_EACH (const char, setting, settings)
            if (g_str_has_prefix(setting, url_key))
                text_set(&submodule->url, setting + strlen(url_key));
    }
}

GPtrArray *submodules_of(const Repository *repository, GError **error)
{
    g_autoptr(GPtrArray) entries = git_lines(repository, error, "ls-files", "-z", "--stage", NULL);
    if (!entries)
        return NULL;
    GPtrArray *submodules = objects_new();
    FOR_EACH (const char, entry, entries) {
        /* "160000 HASH 0\tPATH" */
        g_auto(GStrv) parts =
            g_str_has_prefix(entry, "160000 ") ? g_strsplit_set(entry, " \t", 4) : NULL;
        if (!parts || g_strv_length(parts) < 4)
            continue;
        Submodule *submodule = objects_add(submodules, &submodule_schema);
        text_set(&submodule->revision, parts[1]);
        text_set(&submodule->path, parts[3]);
    }
    if (submodules->len > 0)
        read_names_and_urls(repository, submodules);
    return submodules;
}

static bool has_entry(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Git keeps a submodule's repository under "modules" even after the submodule is removed. */
static void add_stored(const char *folder, GPtrArray *git_dirs)
{
    if (has_entry(folder, "HEAD")) {
        if (has_entry(folder, "objects"))
            texts_add(git_dirs, "%s", folder);
        g_autofree char *nested = g_build_filename(folder, "modules", NULL),
                        *work_trees = g_build_filename(folder, "worktrees", NULL);
        add_stored(nested, git_dirs);
        add_stored(work_trees, git_dirs);
        return;
    }
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        add_stored(path, git_dirs);
    }
}

/* One that was added from a clone already in place has its repository in the work tree. */
static void add_checked_out(const Repository *repository, GPtrArray *git_dirs)
{
    g_autoptr(GPtrArray) submodules = submodules_of(repository, NULL);
    for (guint i = 0; submodules && i < submodules->len; i++) {
        const Submodule *submodule = submodules->pdata[i];
        g_autofree char *folder = g_build_filename(repository->folder, submodule->path, NULL),
                        *git_dir = g_build_filename(folder, ".git", NULL);
        if (!has_entry(folder, ".git"))
            continue;
        texts_add(git_dirs, "%s", git_dir);
        g_autoptr(Repository) inner = repository_at(git_dir, folder);
        add_checked_out(inner, git_dirs);
    }
}

/* The user's repository as seen from the top of its work tree; NULL if it has none. */
static Repository *work_tree_of(const Repository *repository)
{
    g_autofree char *folder = git_line(repository, NULL, "rev-parse", "--show-toplevel", NULL),
                    *git_dir = git_line(repository, NULL, "rev-parse", "--absolute-git-dir", NULL);
    return folder && git_dir ? repository_at(git_dir, folder) : NULL;
}

static char *common_dir_of(const Repository *repository)
{
    g_autofree char *config = git_path(repository, "config", NULL);
    return config ? g_path_get_dirname(config) : g_strdup(repository->folder);
}

static Repository *holding(const char *git_dir, const char *revision)
{
    g_autoptr(Repository) candidate = repository_at(git_dir, "/");
    g_autofree char *found = git_line(candidate, NULL, "cat-file", "-e", revision, NULL);
    return found ? g_steal_pointer(&candidate) : NULL;
}

Repository *submodule_find(const Repository *top, const char *path, const char *revision)
{
    g_autoptr(Repository) work_tree = work_tree_of(top);
    g_autofree char *in_place =
        work_tree ? g_build_filename(work_tree->folder, path, ".git", NULL) : NULL;
    Repository *found = in_place ? holding(in_place, revision) : NULL;
    if (found)
        return found;
    g_autoptr(GPtrArray) git_dirs = texts_new();
    g_autofree char *common = common_dir_of(top);
    if (work_tree)
        add_checked_out(work_tree, git_dirs);
    add_stored(common, git_dirs);
    for (guint i = 0; !found && i < git_dirs->len; i++)
        found = holding(git_dirs->pdata[i], revision);
    return found;
}

/* A relative one starts from where the parent was cloned from, or else from the parent itself. */
static char *whole_url(const Repository *parent, const char *url)
{
    if (!g_str_has_prefix(url, "./") && !g_str_has_prefix(url, "../"))
        return g_strdup(url);
    g_autofree char *base = git_line(parent, NULL, "config", "remote.origin.url", NULL);
    if (!base)
        base = git_line(parent, NULL, "rev-parse", "--show-toplevel", NULL);
    GString *whole = g_string_new(base);
    if (!g_str_has_suffix(whole->str, "/"))
        g_string_append_c(whole, '/');
    for (; g_str_has_prefix(url, "../") && whole->len > 0; url += strlen("../"))
        do
            g_string_truncate(whole, whole->len - 1);
        while (whole->len > 0 && !strchr("/:", whole->str[whole->len - 1]));
    return g_string_free(g_string_append(whole, url), false);
}

static bool is_awaiting_update(const Repository *top, const char *path)
{
    g_autoptr(Repository) work_tree = work_tree_of(top);
    g_autoptr(GPtrArray) present = work_tree ? submodules_of(work_tree, NULL) : NULL;
    g_autofree char *git_dir = g_build_filename(path, ".git", NULL);
    return present && objects_find(present, offsetof(Submodule, path), path) &&
           !has_entry(work_tree->folder, git_dir);
}

static char *mending_command(const Repository *top, const Repository *parent, const char *path,
                             const Submodule *submodule)
{
    if (is_awaiting_update(top, path))
        return g_strdup("git submodule update --init --recursive");
    g_autofree char *modules = git_path(parent, "modules", NULL),
                    *git_dir = g_build_filename(modules ? modules : "", submodule->name, NULL),
                    *url = whole_url(parent, submodule->url), *from = text_shell_word(url),
                    *into = text_shell_word(git_dir);
    return has_entry(git_dir, "HEAD")
               ? g_strdup_printf("git --git-dir=%s --work-tree=. fetch -- %s %s", into, from,
                                 submodule->revision)
               : g_strdup_printf("git clone --bare -- %s %s", from, into);
}

bool submodule_lacking(const Repository *top, const Repository *parent, const char *path,
                       const Submodule *submodule, GError **error)
{
    g_autofree char *command = mending_command(top, parent, path, submodule);
    return FAIL(error,
                "commit %.10s of the submodule %s is not here, and benchwhy fetches nothing; "
                "run: %s",
                submodule->revision, path, command);
}
