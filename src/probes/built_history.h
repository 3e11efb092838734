/* The real History: commits or named versions, built and kept in a Store. */
#pragma once

#include "inquiry/history.h"
#include "model/observations/search.h"
#include "probes/store.h"
#include "probes/workbench.h"

typedef struct {
    const Schema *schema;
    char *name; /* a whole hash, or as the user gave it */
    char *label;
    bool is_ready;
    GPtrArray *program; /* holds its Program, once it has been asked for */
} Version;

typedef struct {
    History history; /* first, so that the callbacks can turn it back into this */
    char *repository,
        *prefix; /* its top, or NULL for named versions; and the user's folder in it */
    const char *folder, *build, *run;
    GPtrArray *versions;
    Indexes line;
    Store store;
    int builds;
    double build_seconds, began;

    /* The caller sets these before the first build, and the metric before the first measurement. */
    Workbench *bench;
    const Program *pattern; /* whose hooks, input and output every version gets */
    const Series *metric;
} BuiltHistory;

/* `build` may be NULL. `versions` is NULL for the commits from `good` to `bad`. */
BuiltHistory *built_history_new(const char *folder, const char *build, const char *run,
                                const char *versions, const char *good, const char *bad,
                                GError **error);
void built_history_free(BuiltHistory *built);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuiltHistory, built_history_free)

/* Appends the Program that runs that version to a list. */
Program *built_history_add_program(BuiltHistory *built, int index, GPtrArray *programs,
                                   GError **error);
/* Fills in what git knows of a step. */
void built_history_describe(const BuiltHistory *built, Step *step);
