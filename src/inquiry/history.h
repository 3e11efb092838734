/* Versions of a program, as a bisection sees them. The real ones are in probes/; tests use a fake.
 */
#pragma once

#include "base/arrays.h"
#include "base/error.h"

typedef struct History History;

struct History {
    /* Builds it if need be. ERROR_FAILED means that this version is to be stepped round. */
    bool (*prepare)(History *history, int version, GError **error);
    /* One run's metric, as a cost. It fails in the same way. */
    bool (*measure)(History *history, int version, double *cost, GError **error);
    const char *(*label)(History *history, int version);
    double (*now)(History *history);

    /* The rest are optional. The line of versions that a merge brought in, from where they forked.
     */
    bool (*branch)(History *history, int merge, Indexes *line, GError **error);
    /* Builds either of two prepared versions again, unless they were built under one state of the
     * machine. */
    bool (*build_alike)(History *history, int from, int to, GError **error);
    void (*announce)(History *history, int versions_left, int version);
};
