#include "analysis/blame/work_share.h"

#include <math.h>

/* An instruction that takes longer than this on average is stalled, whatever it does. */
static const double SLOWEST_INSTRUCTION = 1e-9;

/* The functions that only one side runs. They have no price of their own to go by. */
typedef struct {
    double instructions[SIDES], seconds[SIDES];
} Unmatched;

static double time_for_own_change(const CostGraph *time, const double held[SIDES],
                                  const double instructions[SIDES])
{
    double extra = growth(instructions), sample = time->sample[FAST];
    if (extra < 0)
        return fmax(extra * held[FAST] / instructions[FAST], fmin(0, growth(held)));
    /* Few samples give a price only roughly, so it is the most that they allow. */
    double most_before = held[FAST] + 2 * sqrt(held[FAST] * sample) + 3 * sample;
    double price = fmin(most_before / instructions[FAST], held[SLOW] / instructions[SLOW]);
    return fmin(extra * price, fmax(0, growth(held)) + 2 * sqrt(held[SLOW] * time->sample[SLOW]));
}

static double time_for_unmatched(const CostGraph *time, const Unmatched *unmatched)
{
    double extra = growth(unmatched->instructions);
    double before = unmatched->seconds[FAST] / unmatched->instructions[FAST],
           after = unmatched->seconds[SLOW] / unmatched->instructions[SLOW];
    bool replaces =
        unmatched->seconds[FAST] > 0.3 * fmin(time->root->total[FAST], unmatched->seconds[SLOW]);
    if (extra <= 0)
        return extra < 0 ? extra * before : 0;
    return extra * fmin(after, replaces ? before : SLOWEST_INSTRUCTION);
}

double work_share_by_function(const CostGraph *time, const CostGraph *work, bool is_own)
{
    if (!time || !work || !(growth(time->root->total) > 0))
        return NAN;
    Unmatched unmatched = {0};
    double seconds = 0, named = 0;
    FOR_EACH (const Node, counted, work->nodes) {
        const Node *sampled = cost_graph_find(time, counted->name);
        if (!sampled || sampled->held[FAST] + sampled->held[SLOW] == 0)
            continue;
        named += sampled->held[SLOW];
        const double *instructions = counted->self;
        if (instructions[FAST] > 0 && instructions[SLOW] > 0) {
            seconds += time_for_own_change(time, sampled->held, instructions);
            continue;
        }
        for (Side side = FAST; side < SIDES; side++) {
            unmatched.instructions[side] += instructions[side];
            unmatched.seconds[side] += instructions[side] > 0 ? sampled->held[side] : 0;
        }
    }
    const Node *kernel = cost_graph_find(time, KERNEL_FUNCTION);
    double in_user_code = time->root->total[SLOW] - (kernel ? kernel->held[SLOW] : 0);
    if (named < (is_own ? 0.7 : 0.3) * in_user_code)
        return NAN;
    return (seconds + time_for_unmatched(time, &unmatched)) / growth(time->root->total);
}
