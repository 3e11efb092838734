/* What puzzles people in a listing, in words. */
#pragma once

#include "analysis/listing/flow_graph.h"
#include "model/evidence.h"

typedef enum {
    REMARK_NONE,
    REMARK_TIMER,
    REMARK_FORK,
    REMARK_BODY,
    REMARK_LOOP,
    REMARK_OVER_ELSE,
    REMARK_SECOND_RETURN,
    REMARK_LANDING_PAD,
    REMARK_PADDING,
    REMARK_SPILL,
    REMARKS,
} Remark;

/* One for each statement. */
Remark *remarks_on(const Listing *listing);
const char *remark_tag(Remark remark);
const char *remark_meaning(Remark remark);

/* Adds the listing, with source lines, arrows and tags, and a table of its loops. `used` gets a bit
 * for each remark. */
void show_listing(GPtrArray *evidence, const Listing *listing, const char *caption, unsigned *used);
/* Adds what differs between two builds of a function. Returns how many instructions that is. */
int show_difference(GPtrArray *evidence, const Listing *before, const Listing *after,
                    const char *const names[2]);
