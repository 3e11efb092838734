#pragma once

#include "base/text.h"

/* The few names most like a misspelt one, between commas; "" if none is near. */
char *near_names(const char *wanted, const GPtrArray *names);
