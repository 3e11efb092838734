/* One function's instructions, from a binary or from pasted text. The key is its name. */
#pragma once

#include "model/flow.h"
#include "model/observation.h"

typedef struct {
    const Schema *schema;
    double address;
    int length;
    char *text;
    char *shape; /* the text with addresses set aside */
    Flow flow;
    double target;    /* of a direct call, jump or branch; else NaN */
    double refers;    /* an address that it takes or reads; else NaN */
    char *symbol;     /* what either of those is called, or "" */
    bool reads_timer; /* itself, or through the function that it calls */
    char *file, *source;
    int line;
    double share; /* of a record's samples; NaN without a record */
} Statement;

typedef struct {
    OBSERVATION_MEMBERS;
    GPtrArray *statements;
} Listing;

extern const Schema statement_schema, listing_schema;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, object_free)

const Statement *listing_at(const Listing *listing, int place) NEVER_NULL;
/* The place of the statement at that address, or -1. */
int listing_place(const Listing *listing, double address);

bool is_timer_function(const char *name);
/* Whether it starts an OpenMP region, whose body it is given by address. */
bool is_fork_function(const char *name);
