#include "formats/harnesses/bench_pl.h"

/* There are four runs: an empty loop and the real one, each for two numbers of iterations. */
static double count_per_iteration(json_object *runs, const char *field, double iterations)
{
    double growth[2];
    for (size_t active = 0; active < 2; active++)
        growth[active] = json_number_at(json_item(json_item(runs, active), 1), field) -
                         json_number_at(json_item(json_item(runs, active), 0), field);
    return (growth[1] - growth[0]) / iterations;
}

static bool read_bench_pl_json(Reading *reading, GError **error G_GNUC_UNUSED)
{
    json_object *loops = json_at(reading->json, "loop_counts");
    double iterations = json_as_number(json_item(loops, 1)) - json_as_number(json_item(loops, 0));
    FOR_EACH_ITEM (test, iterations > 0 ? json_at(reading->json, "order") : NULL) {
        FOR_EACH_ITEM (perl, json_at(reading->json, "perls")) {
            const char *name = json_object_get_string(test),
                       *label = json_object_get_string(json_item(perl, 1));
            json_object *runs =
                name && label ? json_at(json_at(json_at(reading->json, "results"), name), label)
                              : NULL;
            Tally *tally = runs ? bench_pl_tally(reading, name, label) : NULL;
            for (int row = 0; tally && row < ROW_COUNT; row++)
                tally->counts.at[row] = count_per_iteration(runs, row_names[row].name, iterations);
        }
    }
    bench_pl_finish(reading);
    return true;
}

const Format format_bench_pl_json = {"Perl's bench.pl", TIER_TOOL, .is_json = true,
                                     .read = read_bench_pl_json};
