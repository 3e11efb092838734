/* A rule reads the Record and adds Findings. Each is a file checks/NAME.c that defines rule_NAME.
 * A rule that works from several sorts of evidence has a file for each; they share `name`, and one
 * of them carries `summary` and `help`. */
#pragma once

#include "rules/case.h"

#define IN_JOB(job) (1U << (job))
/* The jobs that look for causes, and all that time commands. */
#define DIAGNOSING_JOBS (IN_JOB(JOB_EXPLAIN) | IN_JOB(JOB_BISECT))
#define TIMING_JOBS                                                                                \
    (IN_JOB(JOB_EXPLAIN) | IN_JOB(JOB_TIME) | IN_JOB(JOB_LAYOUT) | IN_JOB(JOB_SCALE))

struct Rule {
    const char *name;
    Rank rank;
    /* One of several explanations whose tests are dear, and are dropped once another is confirmed.
     */
    bool is_suspect;
    unsigned jobs; /* IN_JOB bits */
    const char *summary;
    const char *help; /* paragraphs: what it means, how it is decided, what to do */

    /* Any of these. */
    void (*on_record)(Case *c);
    void (*on_subject)(Case *c, int subject); /* each that has not failed */
    void (*on_contrast)(Case *c, const Contrast *contrast);
};

/* NULL-terminated. */
const Rule *const *rules_all(void);
/* The entry that carries the help, or NULL. */
const Rule *rule_named(const char *name);
