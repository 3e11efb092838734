#include "probes/versions/checkout.h"

#include "base/arrays.h"
#include "probes/versions/submodules.h"

static bool write_own_file(const char *git_dir, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(git_dir, name, NULL);
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, &failure) ||
           FAIL(error, "%s", failure->message);
}

static bool borrow_objects(const Repository *source, const char *git_dir, GError **error)
{
    g_autofree char *objects = git_path(source, "objects", error),
                    *shallow = objects ? git_path(source, "shallow", error) : NULL,
                    *boundary = NULL;
    if (!shallow)
        return false;
    const char *more = g_environ_getenv(source->variables, "GIT_ALTERNATE_OBJECT_DIRECTORIES");
    g_autofree char *others = g_strdelimit(g_strdup(more ? more : ""), ":", '\n'),
                    *lenders = g_strdup_printf("%s\n%s\n", objects, others);
    return write_own_file(git_dir, "objects/info/alternates", lenders, error) &&
           (!g_file_get_contents(shallow, &boundary, NULL, NULL) ||
            write_own_file(git_dir, "shallow", boundary, error));
}

/* The tags and branches that a clone would have, for builds that call `git describe`. */
static bool copy_references(const Repository *source, const char *git_dir, GError **error)
{
    g_autoptr(GPtrArray) references =
        git_lines(source, error, "for-each-ref", "--format=%(objectname) %(refname)", "refs/tags",
                  "refs/heads", NULL);
    if (!references)
        return false;
    g_autoptr(GString) packed = g_string_new("");
    FOR_EACH (const char, reference, references) {
        g_auto(GStrv) branch = g_strsplit(reference, " refs/heads/", 2);
        g_string_append_printf(packed, "%s\n", reference);
        if (branch[1])
            g_string_append_printf(packed, "%s refs/remotes/origin/%s\n", branch[0], branch[1]);
    }
    return write_own_file(git_dir, "packed-refs", packed->str, error);
}

/* Made by hand: `git worktree` writes to the user's repository, and `git clone` loses commits of a
 * shallow one and refuses another user's. */
static Repository *borrowing_repository(const Repository *source, const char *place, GError **error)
{
    g_autofree char *git_dir = g_build_filename(place, ".git", NULL);
    g_mkdir_with_parents(place, 0777);
    g_autoptr(Repository) copy = repository_at(git_dir, place);
    g_autoptr(GPtrArray) facts =
        git_lines(source, error, "rev-parse", "--show-object-format", "--absolute-git-dir", NULL);
    g_autofree char *made =
        facts ? git_line(copy, error, "init", "--quiet", "--object-format", facts->pdata[0], NULL)
              : NULL;
    g_autofree char *linked =
        made ? git_line(copy, error, "remote", "add", "origin", facts->pdata[1], NULL) : NULL;
    return linked && borrow_objects(source, git_dir, error) &&
                   copy_references(source, git_dir, error)
               ? g_steal_pointer(&copy)
               : NULL;
}

/* `path` is where `source` stands in the top repository. */
static bool check_out_part(const Repository *top, const Repository *source, const char *path,
                           const char *revision, const char *place, GError **error)
{
    /* `git checkout` leaves out a file that it cannot read, and still succeeds. */
    if (!git_check_complete(source, revision, revision, error))
        return false;
    g_autoptr(Repository) copy = borrowing_repository(source, place, error);
    g_autofree char *filled = copy ? git_line(copy, error, "read-tree", "--no-recurse-submodules",
                                              "-u", "--reset", revision, NULL)
                                   : NULL;
    g_autofree char *detached =
        filled ? git_line(copy, error, "update-ref", "--no-deref", "HEAD", revision, NULL) : NULL;
    g_autoptr(GPtrArray) submodules = detached ? submodules_of(copy, error) : NULL;
    if (!submodules)
        return false;
    FOR_EACH (const Submodule, submodule, submodules) {
        g_autofree char *whole_path = g_build_filename(path, submodule->path, NULL),
                        *target = g_build_filename(place, submodule->path, NULL);
        g_autoptr(Repository) holder = submodule_find(top, whole_path, submodule->revision);
        /* One that .gitmodules does not list is an empty folder in any clone. */
        if (holder
                ? !check_out_part(top, holder, whole_path, submodule->revision, target, error)
                : *submodule->url && !submodule_lacking(top, source, whole_path, submodule, error))
            return false;
    }
    return true;
}

bool check_out(const Repository *repository, const char *revision, const char *place,
               GError **error)
{
    return check_out_part(repository, repository, "", revision, place, error);
}
