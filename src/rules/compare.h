/* Comparisons of each subject with the first. */
#pragma once

#include "model/metrics.h"
#include "rules/case.h"
#include "stats/sequential.h"

/* The chance of any false alarm in a whole report. */
static const double FALSE_ALARM_RATE = 0.05;

void compare_subjects(Report *report);

/* For tables of counts; false if the record has none. */
bool compare_counts(Report *report);
/* For runs in shuffled rounds. It may be called after every round. */
void compare_paired(Report *report);
/* For files, and for runs in blocks. */
void compare_unpaired(Report *report);

/* The fewest rounds in which compare_paired could decide this record's judged metrics. */
size_t fewest_useful_rounds(const Record *record);

/* The interval of one series' median. */
Interval level_of(const Series *series);

/* The interval of ln(subject / base) in one metric, for a rule that needs a closer look. */
Interval paired_log_ratio(const Record *record, int base, int subject, const char *metric);

/* Whether the subject's speed differs from its base's, and how. */
bool contrast_with_base(const Report *report, int subject, Contrast *contrast);

bool report_has_contrast(const Report *report);

/* subject / base in one metric: the median over pairs if there are any. NaN if one lacks it. */
double typical_ratio(const Record *record, int base, int subject, const char *metric);
/* subject - base for each pair; for runs in blocks, the one difference of their medians. */
Numbers paired_differences(const Record *record, int base, int subject, const char *metric);
/* Of the subject's processor time. */
double kernel_share(const Record *record, int subject);
