/* For tests of rules. */
#pragma once

#include "diagnosis/diagnose.h"
#include "support/test.h"

/* Fails the test, showing the report, unless the rule's first finding has that outcome. */
const Finding *assert_outcome(const Report *report, const char *rule, Outcome outcome) NEVER_NULL;
/* Fails if the rule is confirmed or likely; any rule, if NULL. */
void assert_not_found(const Report *report, const char *rule);

/* These diagnose the record afresh. */

/* The rule's first finding has that outcome, and those words somewhere in its text or tables. */
void assert_rule_says(const Record *record, const char *rule, Outcome outcome, const char *words);
/* It has that outcome, and not those words. */
void assert_rule_avoids(const Record *record, const char *rule, Outcome outcome, const char *words);
/* It has that outcome, names that function, and comes before all other findings. */
void assert_rule_blames(const Record *record, const char *rule, Outcome outcome,
                        const char *function);
/* The rule has no finding at all. */
void assert_rule_silent(const Record *record, const char *rule);
/* The rule is neither confirmed nor likely. */
void assert_rule_finds_nothing(const Record *record, const char *rule);
/* Of the rule's first finding; NaN if it lacks that figure. */
double rule_figure(const Record *record, const char *rule, const char *name);
/* Of the most valuable request of that kind with those words in its key; 0 if there is none. */
double worth_of_asking(const Record *record, const Schema *kind, const char *words);
