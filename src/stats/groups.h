/* Whether values fall into two separate groups. */
#pragma once

#include "base/arrays.h"

typedef struct {
    double low, high; /* the groups' medians */
    double border;
    size_t high_count;
    double switches; /* from one group to the other, as a share of what a random order would give */
} Groups;

/* `logs` are logarithms, in the order measured. Each group must hold `fewest`, and a tenth. */
bool groups_find(const Numbers *logs, size_t fewest, Groups *groups);
