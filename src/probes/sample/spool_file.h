/* The file of one sampled run, as preload/spool.h lays it out. */
#pragma once

#include "base/error.h"
#include "base/spell.h"
#include "preload/spool.h"

typedef struct {
    char *path;
    int file; /* open to read and to append */
    SpoolStatus *status;
} Spool;

Spool *spool_new(const char *path, GError **error);
/* Removes the file too. */
void spool_free(Spool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spool, spool_free)

/* What to tell the user when a write failed with that errno. */
Phrase spool_failure_cause(int failure);
