/* Samples, with perf_event_open, everything that the launcher starts. */
#pragma once

#include "probes/launcher.h"

#include <stdio.h>

typedef struct PerfSampler PerfSampler;

/* `period` is in seconds of CPU time. */
PerfSampler *perf_sampler_new(pid_t launcher, double period, GError **error);
void perf_sampler_free(PerfSampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PerfSampler, perf_sampler_free)

bool perf_sampler_sees_kernel(const PerfSampler *sampler);
/* While it is served, it copies the kernel's records to `spool`, as preload/spool.h describes. */
const Watcher *perf_sampler_watcher(PerfSampler *sampler, FILE *spool);
