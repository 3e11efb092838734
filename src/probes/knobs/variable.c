/* Sets the variable that the argument gives as NAME=VALUE, after any value that it has. */
#include "probes/knob.h"

static bool turn(Workbench *bench G_GNUC_UNUSED, const Record *record G_GNUC_UNUSED, const Arm *arm,
                 Turning *turning, GError **error G_GNUC_UNUSED)
{
    g_auto(GStrv) parts = g_strsplit(arm->argument, "=", 2);
    turning_extend_variable(turning, parts[0], g_str_equal(parts[0], "GLIBC_TUNABLES") ? ":" : " ",
                            parts[1]);
    return true;
}

const Knob knob_variable = {"variable", NULL, turn, NULL, false};
