#pragma once

#include "rules/case.h"

/* Applies every rule of the record's job. The report borrows the record. `requests`, if given,
 * receives what the rules asked for and did not get (Request). */
Report *diagnose(const Record *record, GPtrArray *requests);
