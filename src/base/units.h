/* What a unit measures, as benchmarks spell it. */
#pragma once

#include <stdbool.h>

typedef enum {
    DIMENSION_OTHER,
    DIMENSION_TIME,  /* base: seconds, perhaps for each operation */
    DIMENSION_RATE,  /* base: things a second */
    DIMENSION_BYTES, /* base: bytes, perhaps for each operation */
} Dimension;

typedef struct {
    Dimension dimension;
    double scale;   /* multiply by this for the base unit */
    char thing[32]; /* what a rate counts, without its prefix: "B", "FLOP", "ops", or "" */
    bool per_operation;
} Unit;

/* Never fails: what is not understood is DIMENSION_OTHER with scale 1. */
Unit unit_parse(const char *text);
