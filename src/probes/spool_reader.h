#pragma once

#include "probes/jit_names.h"
#include "probes/profile_builder.h"

#include <stdio.h>

/* Replays one run's raw records in order of time, unwinding each sample. `started` is when the run
 * began. A cut-off spool gives what it holds. `jit` may be NULL. */
void spool_replay(FILE *spool, double started, Images *images, JitNames *jit,
                  ProfileBuilder *builder);

Indexes spool_processes(FILE *spool);
