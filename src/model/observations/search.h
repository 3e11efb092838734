/* What a bisection measured and found. Effects are logarithms of cost: above 0 is worse. */
#pragma once

#include "model/observation.h"

typedef struct {
    const Schema *schema;
    char *label;
    int place;     /* in the line of versions, from 0 */
    double level;  /* against the first */
    char *failure; /* why it could not be measured, or "" */
} Point;

typedef struct {
    const Schema *schema;
    int from, to;           /* versions, as the History numbers them */
    char *before, *after;   /* their labels */
    char *revision, *title; /* of the second, if it is a commit */
    int hidden;             /* versions between them that could not be measured */
    char *merge;            /* the label of the merge that brought it in, or "" */
    double effect, low, high;
    int pairs;
    GPtrArray *files; /* that changed between them */
} Step;

typedef struct {
    OBSERVATION_MEMBERS;
    char *metric, *first, *last;
    int versions, builds;
    int reused;               /* of those builds, how many an earlier search had made */
    double effect, low, high; /* between the ends */
    bool is_whole;            /* every version was measured, or as many as --scan asked for */
    bool is_gradual;
    bool is_finished;
    GPtrArray *unmoved, *also_moved; /* other metrics, between the ends */
    GPtrArray *points, *steps;
    char *store; /* the folder that keeps the builds */
} Search;

extern const Schema point_schema, step_schema, search_schema;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, object_free)

/* NULL if there is none. */
const Step *search_largest_step(const Search *search);
