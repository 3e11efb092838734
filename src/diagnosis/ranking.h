/* The order of the findings, and which are worth saying. */
#pragma once

#include "model/report.h"

/* Causes come before symptoms, and the larger before the smaller. Repeats go. */
void rank_findings(Report *report);
