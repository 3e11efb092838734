/* Adds the argument to the options of every JVM that the command starts. */
#include "probes/knob.h"

static bool turn(Workbench *bench G_GNUC_UNUSED, const Record *record G_GNUC_UNUSED, const Arm *arm,
                 Turning *turning, GError **error G_GNUC_UNUSED)
{
    /* This variable, unlike JAVA_TOOL_OPTIONS, overrides the command line. */
    turning_extend_variable(turning, "_JAVA_OPTIONS", " ", arm->argument);
    return true;
}

/* JMH prints the options of its forks. */
const Knob knob_jvm_options = {"jvm-options", NULL, turn, NULL, true};
