/* How often a plain run entered each of the hottest functions. Counts that vary from run to run
 * are left out. */
#pragma once

#include "model/observation.h"

typedef struct {
    OBSERVATION_MEMBERS;
    GPtrArray *functions; /* names */
    Numbers entries;
    Numbers lengths; /* the instructions that each is made of */
} Calls;

extern const Schema calls_schema;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Calls, object_free)

/* The function's place in the lists, or -1. */
int calls_place_of(const Calls *calls, const char *function);
