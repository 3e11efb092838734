#include "analysis/growth.h"

#include "analysis/compare.h"
#include "model/observations/start_up.h"

#include <math.h>

double size_parse(const char *text)
{
    char *end = NULL;
    double size = g_ascii_strtod(text, &end);
    return !*end && size >= 1e-100 && size <= 1e100 ? size : NAN;
}

static double size_of(const Record *record, int id)
{
    const Subject *subject = record_subject(record, id);
    return subject->parameters->len > 0
               ? size_parse(((const Fact *)subject->parameters->pdata[0])->value)
               : NAN;
}

static int by_size(const void *a, const void *b, void *record)
{
    return order_of(size_of(record, *(const int *)a), size_of(record, *(const int *)b));
}

static double net_cost(const Growth *growth, const Series *series, double value)
{
    return series->better == BETTER_HIGHER ? 1 / value
                                           : fmax(value - growth->start_up, 0.1 * value);
}

double step_exponent(const Growth *growth, size_t step)
{
    return log(growth->costs.at[step + 1] / growth->costs.at[step]) /
           log(growth->sizes.at[step + 1] / growth->sizes.at[step]);
}

/* The data is what the peak memory has beyond that of a program with none. */
static void find_knees(const Record *record, Growth *growth)
{
    static const char *const caches[] = {"second-level cache", "last-level cache"};
    double smallest = record_typical(record, growth->subjects.at[0], "memory"),
           idle = fmin(smallest, 2e6);
    for (size_t step = 0; step + 1 < growth->sizes.count; step++) {
        double from = record_typical(record, growth->subjects.at[step], "memory"),
               to = record_typical(record, growth->subjects.at[step + 1], "memory");
        const char *crossed = "";
        for (size_t level = 0; level < G_N_ELEMENTS(caches); level++) {
            const char *fact = facts_get(record->facts, caches[level]);
            double bytes = fact ? g_ascii_strtod(fact, NULL) : NAN;
            crossed = from - idle < 2 * bytes && to - idle > bytes / 2 && to - from > bytes / 4
                          ? caches[level]
                          : crossed;
        }
        texts_add(growth->knees, "%s", crossed);
    }
    /* It is a knee only if it is steeper than the steps that cross nothing. */
    double plain = NAN;
    FOR_EACH (const char, knee, growth->knees)
        plain = *knee ? plain : fmax(plain, step_exponent(growth, knee_index));
    for (guint step = 0; step < growth->knees->len; step++)
        if (step_exponent(growth, step) < plain + 0.15)
            text_set((char **)&growth->knees->pdata[step], "");
}

/* Each round has every size, so each gives an exponent that the machine's speed leaves alone. */
static Interval fit(const Record *record, const Growth *growth, bool skips_knees)
{
    g_auto(Numbers) exponents = {0};
    for (size_t round = 0;; round++) {
        double rise = 0, run = 0, previous = NAN;
        for (size_t i = 0; i < growth->sizes.count; i++) {
            const Series *series = subject_judged(record_subject(record, growth->subjects.at[i]));
            if (round >= series->values.count)
                return sequential_median(&exponents, FALSE_ALARM_RATE);
            double cost = net_cost(growth, series, series->values.at[round]);
            if (i > 0 && !(skips_knees && *(const char *)growth->knees->pdata[i - 1])) {
                rise += log_ratio(cost, previous);
                run += log(growth->sizes.at[i] / growth->sizes.at[i - 1]);
            }
            previous = cost;
        }
        if (run == 0 && skips_knees)
            return fit(record, growth, false);
        numbers_add(&exponents, rise / run);
    }
}

/* Differences of three times hold no fixed cost, and their ratio rises with the exponent. */
static double steepest_exponent(const Growth *growth)
{
    size_t last = growth->sizes.count - 1, middle = (last + 1) / 2;
    const double *n = growth->sizes.at, *t = growth->costs.at;
    if (last < 2 || t[middle] <= t[0])
        return NAN;
    double low = 0.001, high = 6;
    for (int i = 0; i < 30; i++) {
        double k = (low + high) / 2;
        bool is_less = (pow(n[last], k) - pow(n[middle], k)) / (pow(n[middle], k) - pow(n[0], k)) <
                       (t[last] - t[middle]) / (t[middle] - t[0]);
        *(is_less ? &low : &high) = k;
    }
    return high;
}

/* A saved record may hold sizes that `scale` refuses. Returns how many were passed over. */
static int choose_subjects(const Record *record, Indexes *chosen)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_double_hash, g_double_equal, g_free, NULL);
    int passed_over = 0;
    FOR_EACH (const Subject, subject, record->subjects) {
        const Series *judged = *subject->failure ? NULL : subject_judged(subject);
        double size = size_of(record, (int)subject_index);
        if (!judged || !(series_typical(judged) > 0))
            continue;
        if (!isnan(size) && g_hash_table_add(seen, g_memdup2(&size, sizeof size)))
            indexes_add(chosen, (int)subject_index);
        else
            passed_over++;
    }
    return passed_over;
}

bool growth_of(const Asker *asker, Growth *growth)
{
    const Record *record = asker->record;
    *growth = (Growth){.knees = texts_new()};
    growth->passed_over = choose_subjects(record, &growth->subjects);
    if (growth->subjects.count < 2)
        return false;
    qsort_r(growth->subjects.at, growth->subjects.count, sizeof(int), by_size, (void *)record);
    growth->metric = subject_judged(record_subject(record, growth->subjects.at[0]))->metric;
    const StartUp *start_up = g_str_equal(growth->metric, "wall")
                                  ? ask(asker, &start_up_schema, growth->subjects.at[0], "")
                                  : NULL;
    growth->start_up = start_up ? start_up->seconds : 0;
    for (size_t i = 0; i < growth->subjects.count; i++) {
        const Series *series = subject_judged(record_subject(record, growth->subjects.at[i]));
        numbers_add(&growth->sizes, size_of(record, growth->subjects.at[i]));
        numbers_add(&growth->costs, net_cost(growth, series, series_typical(series)));
    }
    find_knees(record, growth);
    growth->exponent = fit(record, growth, true);
    growth->steepest = steepest_exponent(growth);
    return true;
}

void growth_clear(Growth *growth)
{
    indexes_clear(&growth->subjects);
    numbers_clear(&growth->sizes);
    numbers_clear(&growth->costs);
    g_clear_pointer(&growth->knees, g_ptr_array_unref);
}
