/* What a rule works with. Asking for an observation that the Record lacks is what makes the
 * inquiry run a probe, and what makes the "not checked" line if that cannot be done. */
#pragma once

#include "base/spell.h"
#include "model/report.h"

typedef struct Rule Rule;

/* Observations of one kind that some rule asked for and no probe has tried. */
typedef struct {
    const Schema *schema;
    const Schema *kind;
    char *key;
    Indexes subjects;
    const Rule *suspect; /* the first rule that asked, if only suspects did */
    int suspected;       /* the subject that it was looking at */
} Request;

/* Two subjects whose speed differs. */
typedef struct {
    const Comparison *comparison;
    int slow, fast;
    double factor; /* how many times slower, above 1 */
} Contrast;

typedef struct {
    const Record *record;
    Report *report; /* its comparisons are made before any rule runs */
    GPtrArray *requests;

    /* New findings start with these. */
    const Rule *rule;
    int subject;
    const char *metric;
} Case;

/* The observation, or NULL after requesting it. */
const void *case_ask(Case *c, const Schema *kind, int subject, const char *key);
/* The same, and where it is missing the rule is reported as not checked, with the reason. */
const void *case_need(Case *c, const Schema *kind, int subject, const char *key);
/* Why case_ask gave NULL. */
const char *case_why_missing(const Case *c, const Schema *kind, int subject, const char *key);

Finding *case_report(Case *c, Outcome outcome, const char *headline_format, ...) G_GNUC_PRINTF(3, 4)
    NEVER_NULL;

/* The subject's name, short enough for a sentence. */
Phrase case_name(const Case *c, int subject);

/* Whether a cause has already said where the current subject's time goes, or explained most of it.
 */
bool case_has_named_function(const Case *c);
