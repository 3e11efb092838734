#pragma once

#include "model/report.h"
#include "render/page.h"

/* A row for each listed subject, with its histogram, then the comparisons beyond the first line. */
void put_subjects(Page *page, const Report *report);
