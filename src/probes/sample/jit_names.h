/* Names addresses by what the JITs of a sampled run said they generated. */
#pragma once

#include "model/observations/timeline.h"

#include <stdint.h>

typedef struct JitNames JitNames;

/* `folder` is the one that jit_options_add was given. */
JitNames *jit_names_new(const char *folder);
void jit_names_free(JitNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JitNames, jit_names_free)

/* Before each run. */
void jit_names_begin(JitNames *names);
/* The name, or NULL. For HotSpot, `id` gets the compilation's. */
const char *jit_names_find(JitNames *names, int process, uint64_t address, double time, int *id);
/* After each run: removes what those processes left in /tmp and in the folder that they ran in. */
void jit_names_end(JitNames *names, const Indexes *processes, const char *working_folder);

/* That of the first run, if a JVM wrote a log in it; the caller then owns it. */
Timeline *jit_names_take_timeline(JitNames *names);
