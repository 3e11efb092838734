/* Bytes to Record. Each format is a file that defines format_NAME. */
#pragma once

#include "base/error.h"
#include "base/numerals.h"
#include "model/record.h"

enum { MOST_INPUT_BYTES = 256 * 1024 * 1024 };

/* A new record of what the bytes hold; for a saved record, that record. `name` is the file's, for
 * messages and as the source. */
Record *formats_read(const char *name, const char *bytes, size_t size, Decimal decimal,
                     GError **error);

/* Moves a further file's subjects, observations and warnings to the end of a record. */
void formats_append(Record *record, Record *more, int file);
