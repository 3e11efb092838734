#pragma once

#include "inquiry/lab.h"

/* NULL-terminated. */
const Probe *const *probes_all(void);
