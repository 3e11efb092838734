/* Tests that may be looked at after every pair, by betting against the null hypothesis.
 * A fair bet multiplies its stake by 1/alpha with probability at most alpha, however long it
 * goes on (Ville's inequality). docs/methods.md has the formulas. */
#pragma once

#include "base/arrays.h"

typedef struct {
    double estimate, low, high; /* the bounds are infinite until there are enough values */
} Interval;

/* The median of `values`, in the order measured. It misses at any time with chance <= alpha. */
Interval sequential_median(const Numbers *values, double alpha);

/* The fewest values that can give finite bounds. */
size_t sequential_fewest(double alpha);

typedef enum { TAIL_UNKNOWN, TAIL_EVEN, TAIL_LOW, TAIL_HIGH } Tail;

/* Whether log ratios far from their median fall more often on one side of it. If they are
 * symmetric, it ever says so with chance <= alpha. TAIL_EVEN excludes an excess of one in 25. */
Tail sequential_tail(const Numbers *log_ratios, double alpha);

/* ln(subject / base), kept finite when either is zero. */
double log_ratio(double subject, double base);
