/* The figures in what a running command printed. */
#pragma once

#include "model/series.h"

/* Adds a Series to `figures` for each time or rate in the output of one run, in order of first
 * appearance. A figure that is printed repeatedly has several values. Each value has its `lines`
 * entry. Metric names are stable from run to run, unique, and never "wall", "cpu" or "memory";
 * an unlabelled time is "time". The origin is ORIGIN_HARNESS for a known harness, where there is a
 * series for each benchmark, and otherwise ORIGIN_PRINTED. `text` is any bytes but NUL. */
void output_figures(const char *text, GPtrArray *figures);

/* The text with each such figure replaced by "#", so that two runs' results can be compared. */
char *output_without_figures(const char *text);
