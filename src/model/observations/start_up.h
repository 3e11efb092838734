/* What it costs to start a program that does nothing, in the way that the subject is started. */
#pragma once

#include "model/observation.h"

typedef struct {
    OBSERVATION_MEMBERS;
    double seconds;
    bool through_shell;
} StartUp;

extern const Schema start_up_schema;
