/* Runs or forks that fall into two groups. */
#pragma once

#include "model/series.h"

typedef struct {
    double fast, slow; /* in the series' unit */
    double factor;
    size_t slow_count, count;
    bool by_fork;
} Speeds;

/* A change that comes in spells is left to other rules. */
bool two_speeds_of(const Series *series, Speeds *speeds);

/* One value for each process where there are several, else the values themselves. */
Numbers independent_values(const Series *series);
