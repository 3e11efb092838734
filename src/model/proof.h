/* What a finding rests on. Rules give this, and diagnosis/outcome.c alone makes an outcome of it.
 */
#pragma once

#include "stats/sequential.h"

typedef enum {
    BASIS_EXPERIMENT,  /* one thing was changed, and runs with and without it were compared */
    BASIS_COUNT,       /* events were counted exactly */
    BASIS_OBSERVATION, /* samples, logs or timings fit */
    BASIS_MODEL,       /* a simulation or a calculation says so */
} Basis;
extern const char *const basis_names[];

typedef enum {
    STANCE_FOR,
    STANCE_AGAINST,
    STANCE_UNDECIDED,
    STANCE_UNTESTED,
} Stance;

typedef struct {
    Basis basis;
    /* The share of the effect in question that the cause accounts for. That is not the share of the
     * time that is spent where it acts. NaN where the finding is not a matter of degree. */
    Interval explained;
} Proof;

Proof proof_of(Basis basis, double explained);
