/* What a probe saw. Each kind is a struct in observations/ that starts with OBSERVATION_MEMBERS. */
#pragma once

#include "model/object.h"

enum { NO_SUBJECT = -1 };

/* `subject` is an id or NO_SUBJECT. `key` tells apart several of one kind, and is often "". */
#define OBSERVATION_MEMBERS                                                                        \
    const Schema *schema;                                                                          \
    int subject;                                                                                   \
    char *key
#define OBSERVATION_FIELDS(Type) FIELD(Type, subject), FIELD(Type, key)

typedef struct {
    OBSERVATION_MEMBERS;
} Observation;

/* NULL if there is no kind of that name. */
const Schema *observation_kind(const char *name);
