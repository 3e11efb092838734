/* Reports whose findings are written by hand, so that no rule has a say. */
#pragma once

#include "model/report.h"
#include "support/test.h"

/* With the record's comparisons and questions, and no findings. */
Report *report_of_questions(const Record *record) NEVER_NULL;
/* The nth question of that kind, which must exist. */
Question *nth_question(const Report *report, QuestionKind kind, int nth) NEVER_NULL;

/* These decide its outcome too. `question` may be NULL. */
Finding *give_cause(Report *report, const Question *question, const char *rule, Rank rank,
                    Proof proof) NEVER_NULL;
Finding *give_aside(Report *report, const Question *question, const char *rule, Outcome outcome,
                    const char *reason) NEVER_NULL;

#define ASSERT_LACKS(text, part)                                                                   \
    do {                                                                                           \
        if (strstr(text, part))                                                                    \
            g_error("%s:%d: \"%s\" in:\n%s", __FILE__, __LINE__, part, text);                      \
    } while (0)
