/* Lists a function of a binary, or of a file of objdump's text, with the bodies outlined from it.
 */
#pragma once

#include "base/error.h"
#include "model/record.h"

/* Adds a Listing for each to the subject, the function's own first. `function` may be NULL for
 * main, or the only one. `sampled`, if given, is a record whose profile of that binary gives the
 * shares. */
bool disassemble(const char *path, const char *function, const Record *sampled, Record *record,
                 int subject, GError **error);
