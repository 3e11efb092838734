#pragma once

#include "rules/case.h"

/* A table of the counters that both have. */
void show_counters(const Case *c, Finding *finding, const Contrast *contrast);
