#include "model/observations/peak.h"

#include <math.h>

static const Field fields[] = {OBSERVATION_FIELDS(Peak),
                               FIELD(Peak, cores),
                               FIELD(Peak, threads),
                               FIELD(Peak, basis),
                               FIELD(Peak, source),
                               LIST_FIELD(Peak, one, &series_schema),
                               LIST_FIELD(Peak, all, &series_schema),
                               {0}};
const Schema peak_schema = {"peak", sizeof(Peak), fields, NULL};

double peak_figure(const GPtrArray *series, const char *name)
{
    const Series *found = series_find(series, name);
    return found ? found->stated : NAN;
}
