#include "rules/placement/boundary.h"

#include "stats/summary.h"

#include <math.h>

typedef struct {
    Boundary boundary;
    int size;
    bool is_erratum;
} Candidate;

static const Candidate candidates[] = {
    {{"crosses a 64-byte line", "-falign-loops=64"}, 64, false},
    {{"crosses a 32-byte boundary", "-falign-loops=32"}, 32, false},
    {{"crosses a page", "-falign-loops=64"}, 4096, false},
    {{"closes with a jump on a 32-byte boundary, which the fix for Skylake's jump erratum makes "
      "slow",
      "-Wa,-mbranches-within-32B-boundaries"},
     32,
     true},
};

/* Whether it spans more of them than a loop of its length must. */
static bool crosses(const Candidate *candidate, const Loop *loop, int offset)
{
    int size = candidate->size, start = offset + loop->start, end = offset + loop->end;
    if (candidate->is_erratum)
        return (offset + loop->branch) / size != end / size;
    return (end - 1) / size - start / size > (end - start - 1) / size;
}

/* The mean of the shares of slow and of fast offsets that it gets right. */
static double agreement(const Candidate *candidate, const Sweep *sweep, const Loop *loop,
                        double border)
{
    double right[2] = {0}, all[2] = {0};
    for (size_t i = 0; i < sweep->values.count; i++) {
        bool is_slow = sweep->costs.at[i] > border;
        all[is_slow]++;
        right[is_slow] += crosses(candidate, loop, sweep->values.at[i] & 0xffff) == is_slow;
    }
    return (right[0] / all[0] + right[1] / all[1]) / 2;
}

const Boundary *boundary_behind(const Sweep *sweep, const Loop *loop, bool is_intel)
{
    double border = quantile(&sweep->costs, 0.25) *
                    sqrt(median(&sweep->at_worst) / median(&sweep->at_best)),
           best = 0.85;
    const Boundary *found = NULL;
    for (size_t i = 0; loop->end > 0 && sweep->values.count >= 8 && i < G_N_ELEMENTS(candidates);
         i++) {
        double score = agreement(&candidates[i], sweep, loop, border);
        if (score > best && (is_intel || !candidates[i].is_erratum)) {
            best = score;
            found = &candidates[i].boundary;
        }
    }
    return found;
}
