#include "preload/knobs.h"
#include "probes/knob.h"

static bool turn(Workbench *bench G_GNUC_UNUSED, const Record *record G_GNUC_UNUSED,
                 const Arm *arm G_GNUC_UNUSED, Turning *turning, GError **error G_GNUC_UNUSED)
{
    texts_add(turning->variables, FLUSH_VARIABLE "=1");
    turning->twist.preloads = true;
    return true;
}

const Knob knob_flush_to_zero = {"flush-to-zero", NULL, turn, "the program is static or setuid",
                                 true};
