/* The report's first line, where no rule has written one. */
#pragma once

#include "rules/case.h"

void answer_for_commands(Case *c);
/* False if the record has no table of counts. */
bool answer_for_counts(Case *c);
void answer_for_asm(Case *c);
void answer_for_peak(Case *c);
void answer_for_layout(Case *c);
/* May also choose and order the subjects that are listed. */
void answer_for_files(Case *c);
