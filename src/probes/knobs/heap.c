/* The value is how many bytes later every block of malloc's starts. */
#include "preload/knobs.h"
#include "probes/knob.h"

static bool turn(Workbench *bench G_GNUC_UNUSED, const Record *record G_GNUC_UNUSED, const Arm *arm,
                 Turning *turning, GError **error G_GNUC_UNUSED)
{
    /* At a fixed width, or the stack would move with it. */
    texts_add(turning->variables, HEAP_VARIABLE "=%04d", arm->value);
    turning->twist.preloads = turning->twist.fixed_addresses = true;
    return true;
}

const Knob knob_heap = {"heap", page_offset, turn,
                        "the program is static or setuid, or has a malloc of its own", false};
