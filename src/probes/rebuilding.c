#include "probes/rebuilding.h"

bool rebuild_with(Workbench *bench, const char *flags, GError **error)
{
    g_autoptr(GString) command = g_string_new(bench->build);
    g_string_replace(command, "{flags}", flags, 0);
    g_autofree char *exports =
        g_strdup_printf("export CFLAGS=\"$CFLAGS %s\" CXXFLAGS=\"$CXXFLAGS %s\"; ", flags, flags);
    g_string_prepend(command, *flags ? exports : "");
    return workbench_hook(bench, workbench_program(bench, 0), "build", command->str, "0", error);
}
