/* The records in tests/records. */
#pragma once

#include "model/record.h"

/* Their names, such as "1/explain": the format's version, then what made it. */
GPtrArray *saved_names(void) NEVER_NULL;
Record *saved_record(const char *name) NEVER_NULL;
