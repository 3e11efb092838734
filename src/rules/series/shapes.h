/* What the rules on a series' shape have in common. */
#pragma once

#include "analysis/series/course.h"
#include "questions/phases.h"
#include "rules/case.h"

/* For an audit: says how far a shape is excluded in each series that raised no question of it. */
void exclude_shape(Case *c, int subject, Shape shape);
/* Calls `report` if the question is of a phase of that shape. */
void answer_phase(Case *c, Shape shape, void (*report)(Case *c, const SpeedChange *turn));
/* Adds what differs between the phases, where they can be sampled. */
void show_phases(Case *c, Finding *finding, const SpeedChange *turn, Shape shape);

/* The subject's name, with the metric if it has several that could be meant. */
Phrase series_in_words(const Case *c, const Series *series);
Phrase level_in_words(const SpeedChange *turn, double level);

/* Sets the label, the figures, the detail and a plot. */
void show_turn(Case *c, Finding *finding, const SpeedChange *turn);
/* Suggests `explain` if the file says how to run the benchmark, and otherwise advises it. */
void suggest_explain(Case *c, Finding *finding, const char *purpose);
