/* What the hardware counters of two subjects say about their difference. */
#pragma once

#include "model/question.h"
#include "model/record.h"

typedef struct {
    double instructions, cycles; /* slow over fast; cycles may be the clock's time instead */
    const char *clock;           /* "cycles" or "time" */
    double work_share; /* of the extra cycles, if each instruction took as long as before */
    /* What the extra misses would cost, as a share of the extra cycles; NaN if not counted. */
    double branch_share, cache_share;
} CounterGap;

/* False unless both have an instruction count, and the processor was busy for longer. */
bool counter_gap_of(const Record *record, const Contrast *contrast, CounterGap *gap);
