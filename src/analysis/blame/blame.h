/* Which function is at fault for a growth in cost. That is often not where the cost lands. */
#pragma once

#include "analysis/blame/attribution.h"

typedef struct {
    const CostGraph *graph;
    GPtrArray *trail;    /* Node, from the outermost to the landing */
    const Node *landing; /* where the cost went; NULL if no function stands out */
    const Node *culprit; /* NULL if the landing is */
    const Node *called;  /* what the culprit calls more often, in the graph of counts; or NULL */
    bool by_change;      /* the culprit's code changed, and that of the landing did not */
    bool is_beside;      /* it does not lead to the landing, but shares a caller with it */
    double share;        /* of the growth */
} Blame;

/* `graph` is one of the attribution's, or NULL. */
Blame blame_in(const Attribution *attribution, const CostGraph *graph);
/* The next step from the culprit to the landing, if it all but never ran on the fast side. */
const Node *blame_new_callee(const Blame *blame);
void blame_clear(Blame *blame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Blame, blame_clear)

/* Whether samples show it at work on the fast side, where counts cannot see it. */
bool was_inlined_before(const Attribution *attribution, const Node *counted);
