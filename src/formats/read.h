/* Bytes to Record. Each format is a file readers/NAME.c that defines format_NAME. */
#pragma once

#include "base/error.h"
#include "model/record.h"

/* Adds what the bytes hold to the record. `name` is the file's, for messages and as the source. */
bool formats_read(const char *name, const char *bytes, size_t size, Record *record, GError **error);
