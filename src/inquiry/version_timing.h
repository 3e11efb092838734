/* Versions run in turn, in random order, until the sequential test is sure. */
#pragma once

#include "inquiry/history.h"
#include "stats/sequential.h"

typedef struct {
    History *history;
    GRand *random;
    double seconds; /* for a test, unless it is still open then */
    double matters; /* the smallest step worth finding, as a logarithm */
} VersionTimer;

typedef struct {
    Interval effect;
    int pairs;
} PairTiming;

bool time_pair(const VersionTimer *timer, int from, int to, PairTiming *result, GError **error);

/* The parts of a gap on either side of a version between its ends. */
typedef struct {
    Interval lower, upper;
} Split;

bool split_gap(const VersionTimer *timer, int from, int middle, int to, double gap, Split *split,
               GError **error);

bool is_real(Interval effect, double matters);
