/* Questions about one profile. */
#pragma once

#include "model/observations/profile.h"

/* The samples that bear on a printed figure: where a run prints several one after another, those
 * taken since the one before. Otherwise all of them. */
Indexes samples_behind(const Profile *profile, const char *metric);

/* The line of the function that was most often running, or in a call; 0 if not known. */
int busiest_line(const Profile *profile, const char *function);

typedef struct {
    const Function *function; /* the one that holds the machine code, not one inlined into it */
    double share;             /* of all samples, in its own code */
} HotFunction;

/* An array of HotFunction, hottest first. */
GArray *hot_functions(const Profile *profile);

/* Outside the kernel; NULL if there is none. */
const Function *hottest_function(const Profile *profile);
