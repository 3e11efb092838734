/* Reads the machine code of the functions that profiles name. */
#pragma once

#include "binary/image.h"
#include "model/observations/code.h"
#include "model/observations/profile.h"
#include "model/record.h"

/* The subject must have a profile. The hottest functions come first, and all but a few are left out
 * once `deadline` has passed on the monotonic clock. Only an interrupt fails. */
Code *code_read(Images *images, const Record *record, int subject, double deadline, GError **error);
