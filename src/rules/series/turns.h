/* What the rules on a series' shape have in common. */
#pragma once

#include "rules/series/course.h"

#define SERIES_JOBS (IN_JOB(JOB_READ) | IN_JOB(JOB_EXPLAIN) | IN_JOB(JOB_TIME))

/* The subject's series (borrowed) whose order means something. */
GPtrArray *series_in_order(const Case *c, int id);

/* Looks for a shape in each of them, and calls `report` where it is more than chance. Otherwise it
 * says what is ruled out or could not be checked. */
void check_for_turns(Case *c, int subject, Shape shape, void (*report)(Case *c, const Turn *turn));

/* Whether it recurs, or is so large that one sighting is enough. */
bool turn_is_real(const Case *c, const Turn *turn);

/* The subject's name, with the metric if it has several that could be meant. */
Phrase series_in_words(const Case *c, const Series *series);
Phrase level_in_words(const Turn *turn, double level);

/* Sets the label, the figures, the detail and a plot. */
void show_turn(Case *c, Finding *finding, const Turn *turn);
/* Suggests `explain` if the file says how to run the benchmark, and otherwise advises it. */
void suggest_explain(Case *c, Finding *finding, const char *purpose);
