#pragma once

#include "base/arrays.h"

/* How many values at the start, up to half of all, lie clearly above the level of the later half.
 */
size_t leading_high_count(const Numbers *values);
