/* Samples by timer signal, for where perf_event_open is denied. */
#pragma once

/* Each does nothing unless benchwhy asked for samples. */
void sampler_enter_thread(void);
void sampler_leave_thread(void);
