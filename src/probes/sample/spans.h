/* Builds a Region from the timer calls of several runs. */
#pragma once

#include "probes/sample/timer_log.h"

/* Each way of picking a guessed figure's intervals is followed, until the runs show which is right.
 */
typedef struct {
    Region *by_pick[PICKS];
    GPtrArray *doubtful; /* the metrics that are guesses among several threads */
    int runs;
} SpanBuilder;

SpanBuilder span_builder_new(void);
void span_builder_clear(SpanBuilder *builder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpanBuilder, span_builder_clear)

void span_builder_add(SpanBuilder *builder, const TimerLog *log, Workbench *bench, const Run *run);
Region *span_builder_finish(SpanBuilder *builder, const Record *record, int subject) NEVER_NULL;
