#pragma once

#include "model/report.h"

/* Raises the record's questions, and has the rules answer them. The report borrows the record.
 * `requests`, if given, receives what is worth measuring next (Request). */
Report *diagnose(const Record *record, GPtrArray *requests);
