/* How every command ends: diagnose the record, print, save, and choose the exit status. */
#pragma once

#include "cli/command.h"
#include "model/report.h"

extern const OptionGroup report_options;

/* Refuses wrong report options and unwritable files before any work is done, and notes the
 * command line and the margin in the record. */
bool reporting_begin(const Arguments *arguments, Record *record, GError **error);

Status reporting_finish(const Arguments *arguments, const Record *record, GError **error);

/* "µs", "ms" or "s" as --time-unit asks, or NULL. */
const char *reporting_time_unit(const Arguments *arguments);
