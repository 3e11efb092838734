#include "base/random.h"
#include "formats/read.h"
#include "support/findings.h"

/* With 2% noise at that lag-1 correlation, and one point in a hundred doubled. */
static Record *simulated(GRand *random, int count, double correlation, int step_at)
{
    Record *record = record_new(JOB_READ);
    Series *series = series_add(record_add_subject(record, "x", "x")->series, "time", "ms");
    double noise = random_normal(random);
    for (int i = 0; i < count; i++) {
        noise = correlation * noise + sqrt(1 - correlation * correlation) * random_normal(random);
        numbers_add(&series->values, 50 * exp(0.02 * noise) *
                                         (g_rand_int_range(random, 0, 100) ? 1 : 2) *
                                         (i >= step_at ? 1.2 : 1));
    }
    return record;
}

TEST(steady_series_seldom_get_a_finding_and_steps_nearly_always)
{
    enum { TRIALS = 200 };
    const int counts[] = {10, 100, 3000};
    const double correlations[] = {0, 0.5, 0.9};
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (size_t i = 0; i < 9; i++) {
        int count = counts[i / 3], false_findings = 0, found = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            g_autoptr(Record) steady = simulated(random, count, correlations[i % 3], count);
            g_autoptr(Record) stepped =
                simulated(random, count, correlations[i % 3],
                          g_rand_int_range(random, 3 * count / 10, 8 * count / 10));
            g_autoptr(Report) quiet = diagnose(steady, NULL);
            g_autoptr(Report) report = diagnose(stepped, NULL);
            false_findings += report_found(quiet, NULL) != NULL;
            found += report_found(report, "late-slowdown") != NULL;
        }
        g_test_message("%d points, correlation %.1f: %d false and %d found of %d", count,
                       correlations[i % 3], false_findings, found, TRIALS);
        g_assert_cmpint(false_findings, <=, TRIALS / 20);
        g_assert_cmpint(found, >=, TRIALS * 19 / 20);
    }
}

static Record *record_of(const char *text)
{
    Record *record = formats_read("file", text, strlen(text), DECIMAL_UNKNOWN, NULL);
    g_assert(record);
    return record;
}

/* `rule` is the first found, or NULL for none. */
static void assert_reading(const char *text, const char *rule, const char *label)
{
    g_autoptr(Record) record = record_of(text);
    g_autoptr(Report) report = diagnose(record, NULL);
    if (!rule) {
        assert_not_found(report, NULL);
        return;
    }
    const Finding *finding = assert_outcome(report, rule, OUTCOME_LIKELY);
    g_assert_true(finding == report_found(report, NULL));
    g_assert_cmpstr(finding->label, ==, label);
}

TEST(shapes_are_told_apart)
{
    assert_reading("ms\n301 202 152 101 100 102 101 100 101 102", "warm-up", "4");
    assert_reading("ms\n301 101 102 101 100 102 101 100 101 102", "warm-up", "2");
    assert_reading("ms\n101 100 102 101 100 102 101 100 190 302", "late-slowdown", "9");
    assert_reading("ms\n100 104 109 112 118 121 127 131 135 141 144 150", "drift", "");
    assert_reading("ms\n100 151 101 102 150 100 152 151 101 150 102 100", "two-speeds", "");
    assert_reading("ms\n101 100 102 101 300 102 101 100 101 102", NULL, "");
    assert_reading("ms\n101 100 102 101 100 106 105 107 106 105", NULL, "");
}

TEST(discarded_warm_up_is_no_finding)
{
    g_autofree char *log = g_strdup("");
    for (int i = 0; i < 10; i++)
        text_append(&log, "%sIteration %d: %d.%d00 ns/op\n", i < 5 ? "# Warmup " : "", i % 5 + 1,
                    i < 3 ? 90 : 30, i);
    assert_reading(log, NULL, "");
}

TEST(a_history_names_the_version_and_only_the_metric_that_moved)
{
    g_autofree char *table = g_strdup("version,parse ms,emit ms\n");
    for (int i = 0; i < 9; i++)
        text_append(&table, "v2.%d,%d.5,%d.5\n", i, 100 + i % 3, (i < 6 ? 200 : 300) + i % 2);
    g_autoptr(Record) record = record_of(table);
    g_autoptr(Report) report = diagnose(record, NULL);
    g_assert_cmpstr(assert_outcome(report, "step", OUTCOME_LIKELY)->label, ==, "v2.6");
    FOR_EACH (const Finding, finding, report->findings)
        g_assert_true(!finding_is_found(finding) || g_str_equal(finding->metric, "emit"));
}

TEST(figures_that_cannot_be_true_are_named)
{
    assert_reading("BenchmarkAdd-8 1000000000 0.2501 ns/op\n", "dead-code", "");
    assert_reading("BenchmarkAdd-8 1000000000 0.9501 ns/op\n", NULL, "");
    assert_reading("took 0.002 s\ntook 0.002 s\n", "too-short", "");
    assert_reading("$ time target/debug/app\nreal 0m1.204s\n", "debug-build", "");
    assert_reading("$ time target/release/app\nreal 0m1.204s\n", NULL, "");
}

static void assert_counters(const char *instructions, const char *misses, const char *rule)
{
    const char *form = " Performance counter stats for '%s':\n %s cycles\n %s instructions\n %s "
                       "branch-misses\n %s seconds time elapsed\n";
    g_autofree char *text =
        g_strdup_printf(form, "./a", "3000000000", "4000000000", "1000", "1.000100");
    text_append(&text, form, "./b", "4500000000", instructions, misses, "1.500100");
    assert_reading(text, rule, "");
}

TEST(counters_choose_between_work_misses_and_stalls)
{
    assert_counters("4000100000", "1200", "stalls");
    assert_counters("6000000000", "1200", "more-work");
    assert_counters("4000100000", "90000000", "branch-misses");
}

static Record *suite(GRand *random, int changed)
{
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(text, "BenchmarkCase/%d 100 %.2f ns/op\n", i / 10,
                               500 * exp(0.03 * random_normal(random)) *
                                   (i / 10 < changed ? 1.2 : 1));
    return record_of(text->str);
}

TEST(false_discoveries_are_held_across_a_suite)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int found = 0, wrong = 0;
    for (int trial = 0; trial < 20; trial++) {
        g_autoptr(Record) record = record_new(JOB_READ);
        for (int file = 0; file < 2; file++) {
            g_autoptr(Record) more = suite(random, 10 * file);
            formats_append(record, more, file);
        }
        g_autoptr(Report) report = diagnose(record, NULL);
        FOR_EACH (const Comparison, comparison, report->comparisons)
            *(comparison->base < 10 ? &found : &wrong) += verdict_differs(comparison->verdict);
        assert_outcome(report, "differs", OUTCOME_LIKELY);
    }
    g_assert_cmpint(found, ==, 200);
    g_assert_cmpint(wrong, <=, 13);
}
