/* The thirteen counts that Perl's bench.pl made familiar. */
#pragma once

#include "model/observations/counts.h"

typedef enum { ROW_WORK, ROW_BRANCH_MISSES, ROW_CODE_MISSES, ROW_DATA_MISSES } RowKind;

typedef struct {
    const char *name;  /* as bench.pl has it */
    const char *event; /* as valgrind has it */
    const char *words;
    RowKind kind;
    double penalty; /* cycles each; 0 where it is part of Ir */
} RowName;

/* About how many cycles each event costs on a current processor. Overlap can hide most of it. */
enum { PENALTY_BRANCH = 15, PENALTY_FIRST_CACHE = 10, PENALTY_LAST_CACHE = 100 };

enum { ROW_IR = 0, ROW_COUNT = 13 };
extern const RowName row_names[ROW_COUNT];

/* -1 if there is none. */
int row_named(const char *name);
/* The place of that row's event in the counts, or -1. */
int row_event(const Counts *counts, int row);
