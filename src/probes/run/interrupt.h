/* Ctrl-C and its kin, as something to poll for. */
#pragma once

#include "base/error.h"

/* From now on SIGINT, SIGTERM and SIGHUP ask us to stop. */
void interrupt_catch(void);
/* Readable once one has come; -1 before interrupt_catch. */
int interrupt_descriptor(void);
/* False, with ERROR_INTERRUPTED, once one has come. */
bool interrupt_check(GError **error);

/* So that cleaning up can run commands, until the next one comes. */
void interrupt_forget(void);
/* How many interrupts have been forgotten so. */
int interrupt_heeded_count(void);
/* Whether one has ever come, forgotten or not. */
bool interrupt_has_come(void);
/* Sleeps until the first comes. For one thread only. */
void interrupt_await(void);
