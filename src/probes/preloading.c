#include "probes/preloading.h"

#include "probes/companions.h"

#include <string.h>
#include <unistd.h>

static const char PRELOAD_NAME[] = "benchwhy-preload.so";

static void append_variable(GStrv *variables, const char *name, const char *value)
{
    const char *old = g_environ_getenv(*variables, name);
    g_autofree char *joined = g_strconcat(old ? old : "", old && *old ? ":" : "", value, NULL);
    *variables = g_environ_setenv(*variables, name, joined, true);
}

bool preload_add(Workbench *bench, const char *path G_GNUC_UNUSED, GStrv *variables, GError **error)
{
    g_autofree char *library = companion_path(PRELOAD_NAME, error);
    if (!library)
        return false;
    /* LD_PRELOAD has no way to quote its separators. */
    if (strpbrk(library, " :")) {
        g_autofree char *link = workbench_scratch_path(bench, PRELOAD_NAME, error);
        if (!link)
            return false;
        if (strpbrk(link, " :") || (access(link, F_OK) != 0 && symlink(library, link) != 0))
            return FAIL(error, "set TMPDIR to a folder with no space or colon in its path");
        text_set(&library, link);
    }
    append_variable(variables, "LD_PRELOAD", library);
    append_variable(variables, "ASAN_OPTIONS", "verify_asan_link_order=0");
    return true;
}
