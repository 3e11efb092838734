/* What the rules make of a Record. It is derived, never saved. */
#pragma once

#include "model/evidence.h"
#include "model/record.h"
#include "stats/sequential.h"

typedef enum { VERDICT_UNKNOWN, VERDICT_SAME, VERDICT_BETTER, VERDICT_WORSE } Verdict;
extern const char *const verdict_names[];

typedef struct {
    const Schema *schema;
    int base, subject;
    char *metric;
    Verdict verdict;
    double ratio, low, high; /* subject over base; without an interval the bounds are NaN */
    int pairs;               /* 0 when the runs were not paired */
    bool judged;             /* as opposed to shown for context; --fail-on looks at these */

    Verdict tail;                   /* on how often a run is far slower than its usual */
    double base_slow, subject_slow; /* the share of such runs; NaN if the tail was not tested */
} Comparison;

typedef enum {
    OUTCOME_CONFIRMED,
    OUTCOME_LIKELY,
    OUTCOME_INCONCLUSIVE,
    OUTCOME_RULED_OUT,
    OUTCOME_NOT_CHECKED,
} Outcome;
extern const char *const outcome_names[];

/* Findings are sorted by this, so that a cause comes before its symptoms. */
typedef enum {
    RANK_INVALID, /* there is no result to explain */
    RANK_ORIGIN,  /* when it began */
    RANK_ROOT,    /* a choice that brings about other causes, such as a compiler option */
    RANK_CAUSE,
    RANK_SYMPTOM,
    RANK_CONTEXT,
} Rank;

typedef struct {
    const Schema *schema;
    char *name;
    double value; /* in base units */
} Figure;

typedef struct {
    const Schema *schema;
    char *rule;
    Outcome outcome;
    Rank rank;
    char *headline; /* stands alone; for what is ruled out or not checked, a few words of why */
    char *detail;   /* one more line */

    int subject; /* where: what does not apply is NO_SUBJECT, "" or 0 */
    char *metric, *function, *file, *revision, *label;
    int line;

    GPtrArray *figures;  /* Figure; "share" of the effect also orders findings of one rank */
    GPtrArray *evidence; /* Evidence */
    char *meaning;       /* how to read the result now */
    char *advice;        /* what to do */
    GPtrArray *next;     /* the words of a command to run */
} Finding;

typedef struct {
    const Schema *schema;
    const Record *record;   /* borrowed */
    char *answer;           /* the first line */
    Indexes listed;         /* the subjects worth a row, in order */
    GPtrArray *evidence;    /* Evidence that belongs to no finding */
    GPtrArray *comparisons; /* Comparison */
    GPtrArray *findings;    /* Finding */
} Report;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, object_free)

Report *report_new(const Record *record) NEVER_NULL;
Finding *report_add_finding(Report *report, const char *rule, Outcome outcome) NEVER_NULL;
Comparison *report_add_comparison(Report *report, int base, int subject, const char *metric)
    NEVER_NULL;
/* NULL if that subject was not compared in that metric. */
const Comparison *report_comparison(const Report *report, int subject, const char *metric);
/* The judged comparison of that subject, or of any, that differs most; NULL if none does. */
const Comparison *report_largest_change(const Report *report, int subject);
/* The first confirmed or likely finding of a rule, or of any when `rule` is NULL. */
const Finding *report_found(const Report *report, const char *rule);

/* Sets the ratio, its bounds and the verdict, from an interval of the ratio's logarithm. */
void comparison_set(Comparison *comparison, Interval interval, Better better, double margin);
/* How far the ratio is from 1, either way, as a logarithm. */
double comparison_size(const Comparison *comparison);
bool verdict_differs(Verdict verdict);

bool finding_is_found(const Finding *finding);
void finding_set_figure(Finding *finding, const char *name, double value);
/* NaN if there is none. */
double finding_figure(const Finding *finding, const char *name);
/* Sets the next command to "benchwhy" and these words. */
void finding_suggest(Finding *finding, const char *first, ...) G_GNUC_NULL_TERMINATED;
