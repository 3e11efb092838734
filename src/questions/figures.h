/* The figures that one command prints, and which of them are alternatives to each other. */
#pragma once

#include "model/report.h"
#include "model/request.h"

/* The subject's times and rates (Series, borrowed), with each measurement once. */
GPtrArray *figures_of(const Record *record, int subject);

/* Adds a Comparison for each pair that the user named, or that looks like two ways of doing one
 * thing. */
void compare_figures(Report *report, const Asker *asker, int subject);
