#include "cli/overwriting.h"

#include "base/arrays.h"
#include "probes/run/command_files.h"
#include "probes/run/files.h"
#include "probes/run/program.h"

typedef struct {
    const char *option, *path;
} Target;

/* Targets are kept by the identity of their files. */
static GHashTable *targets_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* A command's output may well be a script or an object file, which its next run replaces. */
static bool is_program(const Target *target)
{
    FileKind kind = file_kind(target->path);
    if (g_str_equal(target->option, "output"))
        return kind == FILE_ELF && g_file_test(target->path, G_FILE_TEST_IS_EXECUTABLE);
    return kind == FILE_ELF || kind == FILE_SCRIPT;
}

static bool add_target(GHashTable *targets, Target target, GError **error)
{
    g_autofree char *identity = file_is_stream(target.path) ? NULL : file_identity(target.path);
    if (!identity)
        return true;
    const Target *other = g_hash_table_lookup(targets, identity);
    if (other)
        return g_str_equal(other->option, target.option) ||
               FAIL_USAGE(error, "--%s %s and --%s %s would write the same file", other->option,
                          other->path, target.option, target.path);
    g_hash_table_insert(targets, g_steal_pointer(&identity), g_memdup2(&target, sizeof target));
    return !is_program(&target) ||
           FAIL_USAGE(error, "--%s would overwrite the program %s; give it a file of its own",
                      target.option, target.path);
}

static bool add_reports(GHashTable *targets, const Arguments *arguments, GError **error)
{
    FOR_EACH (const Option, option, arguments->options) {
        bool is_export = g_str_has_prefix(option->name, "export-");
        bool writes =
            is_export || g_str_equal(option->name, "html") || g_str_equal(option->name, "save");
        const char *path = writes ? arguments_text(arguments, option->name) : NULL;
        if (path && !(is_export && g_str_equal(path, "-")) &&
            !add_target(targets, (Target){option->name, path}, error))
            return false;
    }
    return true;
}

static bool spares(GHashTable *targets, const char *path, const char *use, const char *but_for,
                   GError **error)
{
    g_autofree char *identity = file_identity(path);
    const Target *target = identity ? g_hash_table_lookup(targets, identity) : NULL;
    return !target || g_strcmp0(target->option, but_for) == 0 ||
           FAIL_USAGE(error, "--%s %s would overwrite %s, which %s; give it a file of its own",
                      target->option, target->path, path, use);
}

bool overwriting_check_files(const Arguments *arguments, const GPtrArray *paths,
                             const char *but_for, GError **error)
{
    g_autoptr(GHashTable) targets = targets_new();
    if (!add_reports(targets, arguments, error))
        return false;
    FOR_EACH (const char, path, paths)
        if (!spares(targets, g_str_equal(path, "-") ? "/dev/stdin" : path, "is an input", but_for,
                    error))
            return false;
    return true;
}

static void add_files_of(const Program *program, const Arguments *arguments, GPtrArray *run,
                         GPtrArray *read)
{
    const char *directory = arguments_text(arguments, "directory"),
               *versions = arguments_text(arguments, "versions");
    const char *folder = directory ? directory : "";
    command_files(program->text, folder, run, read);
    g_auto(GStrv) names = g_strsplit(versions ? versions : "", ",", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *text = command_with(program->text, "{version}", *name);
        command_files(text, folder, run, read);
    }
    FOR_EACH (const char, empty, arguments_texts(arguments, "empty"))
        command_files(empty, folder, run, read);
    if (*program->input)
        texts_add(read, "%s", program->input);

    /* A hook may be there to read an output, or to put the last one aside. */
    g_autoptr(GPtrArray) read_by_hooks = texts_new();
    const char *const hooks[] = {program->setup, program->prepare, program->conclude,
                                 program->cleanup};
    for (size_t i = 0; i < G_N_ELEMENTS(hooks); i++)
        command_files(hooks[i], folder, run, read_by_hooks);
    FOR_EACH (const char, build, arguments_texts(arguments, "build"))
        command_files(build, folder, run, read);
}

bool overwriting_check_programs(const Arguments *arguments, const GPtrArray *programs,
                                GError **error)
{
    static const char *const no_files[] = {"pipe", "null", "inherit", NULL};
    g_autoptr(GHashTable) targets = targets_new();
    if (!add_reports(targets, arguments, error))
        return false;
    FOR_EACH (const Program, program, programs)
        if (text_position(no_files, program->output) < 0 &&
            !add_target(targets, (Target){"output", program->output}, error))
            return false;

    g_autoptr(GPtrArray) run = texts_new();
    g_autoptr(GPtrArray) read = texts_new();
    for (guint i = 0; g_hash_table_size(targets) > 0 && i < programs->len; i++)
        add_files_of(programs->pdata[i], arguments, run, read);
    FOR_EACH (const char, path, run)
        if (!spares(targets, path, "is to be run", NULL, error))
            return false;
    FOR_EACH (const char, path, read)
        if (!spares(targets, path, "is a command's input", NULL, error))
            return false;
    return true;
}
