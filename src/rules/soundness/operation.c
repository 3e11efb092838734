#include "rules/soundness/operation.h"

#include "analysis/scope.h"
#include "base/units.h"
#include "model/facts.h"

#include <math.h>

static double operation_time(const Subject *subject, const Series *series)
{
    Unit unit = unit_parse(series->unit);
    double typical = series_typical(series) * unit.scale;
    bool is_harness = facts_get(subject->facts, FACT_SUITE) || series->origin == ORIGIN_HARNESS;
    if (unit.dimension == DIMENSION_RATE)
        return g_str_equal(unit.thing, "ops") ? 1 / typical : NAN;
    /* A zero may be the rounding of something much longer. */
    return unit.dimension == DIMENSION_TIME && (is_harness || unit.per_operation) &&
                   !(series->resolution * unit.scale > 1e-10 && typical == 0)
               ? typical
               : NAN;
}

OperationCost operation_cost(const Record *record, Measure measure)
{
    const Subject *subject = record_subject(record, measure.subject);
    const char *mhz = facts_get(subject->facts, FACT_MHZ);
    /* The stated clock is often the idle or the base one, so it is held to what real ones reach. */
    double hertz = 1e6 * (mhz ? CLAMP(g_ascii_strtod(mhz, NULL), 2800, 5000) : 3000);
    double seconds = operation_time(subject, measure_series(record, measure));
    return (OperationCost){seconds, seconds * hertz};
}
