/* Which subjects of files are compared with which. */
#pragma once

#include "model/record.h"

/* For each subject, the one that it is compared with, or NO_SUBJECT. */
Indexes bases_of(const Record *record);

/* Whether the two are meant as alternatives, so that a difference between them is news. */
bool are_alternatives(const Record *record, int base, int subject);
