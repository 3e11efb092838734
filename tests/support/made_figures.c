#include "support/made_figures.h"

#include "base/random.h"

Series *give_figure(Record *record, int subject, const char *metric, const char *unit, double value)
{
    Subject *own = record_subject(record, subject);
    const Indexes *rounds = &record_series(record, subject, "wall")->pairs;
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(metric) + (guint32)subject);
    Series *series = series_add(own->series, metric, unit);
    series->origin = ORIGIN_PRINTED;
    for (size_t i = 0; i < rounds->count; i++) {
        numbers_add(&series->values, value * exp(0.0005 * random_normal(random)));
        indexes_add(&series->pairs, rounds->at[i]);
    }
    if (!series_is_printed(subject_judged(own)))
        subject_judge(own, metric);
    return series;
}

Span *give_span(Record *record, int subject, const char *metric, double start, double seconds)
{
    Region *region = record_find(record, &region_schema, subject, "");
    region = region ? region : record_observe(record, &region_schema, subject, "");
    const Series *series = record_series(record, subject, metric);
    int opening = 2 * (int)region->spans->len;
    Span *span = objects_add(region->spans, &span_schema);
    text_set(&span->metric, metric);
    span->is_matched = true;
    numbers_add(&span->seconds, seconds);
    numbers_add(&span->cpu, seconds);
    numbers_add(&span->system, 0);
    numbers_add(&span->faults, 0);
    numbers_add(&span->new_bytes, 0);
    numbers_add(&span->claimed, seconds / series_cost(series, series_typical(series)));
    indexes_add(&span->runs, 0);
    numbers_add(&span->starts, start);
    numbers_add(&span->ends, start + seconds);
    indexes_add(&span->ordinals, opening);
    indexes_add(&span->ordinals, opening + 1);
    text_set(&span->function, "main");
    text_set(&span->file, "/src/bench.c");
    span->first_line = 10;
    span->last_line = 14;
    return span;
}

Operations *give_operations(Record *record, int subject, const char *metric, double instructions,
                            double flops)
{
    Operations *operations = record_observe(record, &operations_schema, subject, metric);
    operations->own = instructions;
    operations->system = 100;
    operations->bytes = 8 * flops;
    operations->flops_outside = 0;
    if (flops > 0) {
        indexes_add(&operations->bits, 64);
        indexes_add(&operations->lanes, 4);
        numbers_add(&operations->flops, flops);
    }
    return operations;
}

void give_iterations(GPtrArray *list, int run, double before, double after)
{
    Series *series = series_find(list, "op");
    series = series ? series : series_add(list, "op", "ms");
    series->origin = ORIGIN_PRINTED;
    for (int i = 0; i < 12; i++) {
        numbers_add(&series->values, (i < 6 ? before : after) * (1 + 0.002 * (i % 3 - 1)));
        numbers_add(&series->arrivals, 0.01 * (i + 1));
        indexes_add(&series->forks, run * FORKS_IN_RUN);
    }
}

Record *record_of_phases(double before, double after)
{
    Record *record = record_of_equals(JOB_EXPLAIN, 1);
    for (int run = 0; run < 3; run++)
        give_iterations(record_subject(record, 0)->iterations, run, before, after);
    return record;
}
