/* Sends standard output where the argument says: "null" or "pipe". */
#include "probes/knob.h"

static bool turn(Workbench *bench G_GNUC_UNUSED, const Record *record G_GNUC_UNUSED, const Arm *arm,
                 Turning *turning, GError **error G_GNUC_UNUSED)
{
    turning->twist.output = arm->argument;
    return true;
}

const Knob knob_output = {"output", NULL, turn, NULL, true};
