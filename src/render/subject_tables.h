#pragma once

#include "model/report.h"
#include "render/page.h"

/* A list of Evidence: a row for each listed subject, with its histogram, and for two commands their
 * other metrics. */
GPtrArray *subject_tables(const Report *report, const Style *style);

/* The metric that the first line speaks of: the judged one that moved most, else the first. */
const Series *series_to_show(const Report *report, const Subject *subject);
