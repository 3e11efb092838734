/* Changes of speed within a series that are more than chance. */
#pragma once

#include "analysis/series/course.h"
#include "model/report.h"

/* The subject's series (borrowed) whose order means something. */
GPtrArray *series_in_order(const Record *record, int subject);

/* Whether it recurs, or is so large that one sighting is enough. */
bool turn_is_real(const SpeedChange *turn);

/* Adds a question for each warm-up, late slowdown or drift of that subject. */
void raise_phases(Report *report, int subject);

/* The series that a question of a phase is about. */
const Series *series_of_phases(const Record *record, const Question *question);
