/* All that is known of where two subjects' costs differ. Making it asks for what is missing. */
#pragma once

#include "model/observations/counts.h"
#include "rules/blame/builds.h"
#include "rules/case.h"

typedef struct {
    int subjects[SIDES];
    const Profile *profiles[SIDES];
    const Code *code[SIDES];
    const Counts *counts[SIDES];
    GHashTable *aliases;

    /* False where a run lasts a set time, so that a slower one does less and not the same for
     * longer. Time is then for one operation, in parts of the fast side's. */
    bool work_is_fixed;
    double cpu_factor; /* how many times the processor time grew */

    CostGraph *time, *work; /* seconds and instructions; NULL for the reasons below */
    const char *why_no_time, *why_no_work, *why_no_code;
    double work_factor; /* how many times the instructions grew; NaN if not known */
} Attribution;

Attribution *attribution_new(Case *c, const Contrast *contrast) NEVER_NULL;
/* From the counts that the record has, with no time. */
Attribution *attribution_of_counts(Case *c, int fewer, int more) NEVER_NULL;
void attribution_free(Attribution *attribution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attribution, attribution_free)

/* Asks for counts with misses, and takes them in place of its own. Returns why not, or NULL. */
const char *attribution_simulate(Attribution *attribution, Case *c);
/* A new graph of one of model/rows.h's rows; NULL unless both sides have it. */
CostGraph *attribution_graph_of(const Attribution *attribution, int row);

/* How much of the growth in processor time the growth in instructions would account for, if each
 * took as long as before. */
double work_share(const Attribution *attribution);
/* Whether it is known to account for hardly any. */
bool work_is_the_same(const Attribution *attribution);
/* Whether it is the processor's time that grew, as opposed to waiting. */
bool is_processor_bound(const Attribution *attribution, const Case *c);

/* Asks for a subject's profile, and then for its code. Returns why one is missing, or NULL. */
const char *ask_for_code(Case *c, int subject, const Profile **profile, const Code **code);

/* Whether its time off the processor is other programs' doing, not its own. */
bool is_mostly_preempted(const Record *record, int subject);
