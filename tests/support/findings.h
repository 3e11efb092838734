/* For tests of rules. */
#pragma once

#include "diagnosis/diagnose.h"
#include "support/test.h"

/* Fails the test, showing the report, unless the rule's first finding has that outcome. */
const Finding *assert_outcome(const Report *report, const char *rule, Outcome outcome) NEVER_NULL;
/* Fails if the rule is confirmed or likely; any rule, if NULL. */
void assert_not_found(const Report *report, const char *rule);
