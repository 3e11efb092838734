#include "model/observations/search.h"

static const Field point_fields[] = {
    FIELD(Point, label), FIELD(Point, place), FIELD(Point, level), FIELD(Point, failure), {0}};
const Schema point_schema = {"point", sizeof(Point), point_fields, NULL};

static const Field step_fields[] = {FIELD(Step, from),     FIELD(Step, to),
                                    FIELD(Step, before),   FIELD(Step, after),
                                    FIELD(Step, revision), FIELD(Step, title),
                                    FIELD(Step, hidden),   FIELD(Step, merge),
                                    FIELD(Step, effect),   FIELD(Step, low),
                                    FIELD(Step, high),     FIELD(Step, pairs),
                                    FIELD(Step, files),    {0}};
const Schema step_schema = {"step", sizeof(Step), step_fields, NULL};

static const Field fields[] = {OBSERVATION_FIELDS(Search),
                               FIELD(Search, metric),
                               FIELD(Search, first),
                               FIELD(Search, last),
                               FIELD(Search, versions),
                               FIELD(Search, builds),
                               FIELD(Search, reused),
                               FIELD(Search, effect),
                               FIELD(Search, low),
                               FIELD(Search, high),
                               FIELD(Search, is_whole),
                               FIELD(Search, is_gradual),
                               FIELD(Search, is_finished),
                               FIELD(Search, unmoved),
                               FIELD(Search, also_moved),
                               LIST_FIELD(Search, points, &point_schema),
                               LIST_FIELD(Search, steps, &step_schema),
                               FIELD(Search, store),
                               {0}};
const Schema search_schema = {"search", sizeof(Search), fields, NULL};

const Step *search_largest_step(const Search *search)
{
    /* A slowdown is what people come to have explained, even if a recovery is larger. */
    const Step *largest = NULL;
    FOR_EACH (const Step, step, search->steps)
        if (!largest || step->effect * (step->effect > 0 ? 3 : -1) >
                            largest->effect * (largest->effect > 0 ? 3 : -1))
            largest = step;
    return largest;
}
