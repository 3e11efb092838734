/* Two arms, run in pairs in random order. The key is the Design. */
#pragma once

#include "model/observation.h"

typedef struct {
    OBSERVATION_MEMBERS;
    Numbers base, other; /* the metric in each pair, as a cost: a rate is turned upside down */
    Numbers base_faults, other_faults;
    Numbers base_reads, other_reads; /* bytes from the disk */
} Trial;

extern const Schema trial_schema;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, object_free)
