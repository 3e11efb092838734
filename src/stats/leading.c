#include "stats/leading.h"

#include "stats/summary.h"

#include <math.h>

size_t leading_high_count(const Numbers *values)
{
    Numbers later = numbers_slice(values, values->count / 2, values->count);
    if (later.count < 4)
        return 0;
    double level = median(&later);
    double limit = level + fmax(0.05 * level, 4 * robust_deviation(&later));
    size_t count = 0;
    while (count < values->count / 2 && values->at[count] > limit)
        count++;
    return count;
}
