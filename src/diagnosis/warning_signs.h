/* Signs of flaws that no rule tests for. They prove nothing, but a figure that shows one is not
 * called sound. */
#pragma once

#include "model/question.h"
#include "model/record.h"

/* In words, or NULL if there is none. */
char *warning_sign(const Record *record, Measure measure);
