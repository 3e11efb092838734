/* How each command's latest run ended, and so whether its files may be half written. Threads may
 * share one. */
#pragma once

#include "inquiry/lab.h"

typedef struct Endings Endings;

Endings *endings_new(void);
Endings *endings_ref(Endings *endings);
void endings_unref(Endings *endings);

/* A plain run is one that no probe has altered; it shows what ending is usual. */
void endings_note(Endings *endings, const char *command, const Run *run, bool is_plain);
/* Whether its latest run was a probe's, and went wrong. */
bool endings_want_plain_run(Endings *endings, const char *command);
/* Warns of each command whose latest run did not reach its end. */
void endings_warn(Endings *endings, Record *record);
