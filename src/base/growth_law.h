/* How time is expected to grow with size: n^power times (log n)^logs. */
#pragma once

#include <stdbool.h>

typedef struct {
    double power, logs;
} GrowthLaw;

/* Reads such forms as "1", "n", "n^3", "O(n log n)" and "sqrt(n)", where n may be any letter, or
 * the variable's name. */
bool growth_law_parse(const char *text, const char *variable, GrowthLaw *law);

/* The plain power that grows as much between those two sizes. */
double growth_law_exponent(GrowthLaw law, double from, double to);
