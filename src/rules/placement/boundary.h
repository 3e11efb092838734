/* Which boundary, if any, explains a sweep of a loop's offset. */
#pragma once

#include "model/observations/loop.h"
#include "model/observations/sweep.h"

typedef struct {
    const char *crossing; /* as in "the loop crosses a 64-byte line" */
    const char *flag;     /* that keeps it from doing so */
} Boundary;

/* NULL unless one foretells which offsets are slow. The jump erratum is only Intel's. */
const Boundary *boundary_behind(const Sweep *sweep, const Loop *loop, bool is_intel);
