#include "base/growth_law.h"
#include "support/fake_lab.h"
#include "support/findings.h"

TEST(laws_read_as_people_write_them)
{
    static const struct {
        const char *text;
        double power, logs;
    } laws[] = {{"1", 0, 0},          {"n", 1, 0},     {"size^2.5", 2.5, 0},
                {"O(n log n)", 1, 1}, {"nlogn", 1, 1}, {"n*log2(n)", 1, 1},
                {"sqrt(n)", 0.5, 0},  {"n²", 2, 0},    {"n**3", 3, 0}};
    GrowthLaw law;
    for (size_t i = 0; i < G_N_ELEMENTS(laws); i++)
        g_assert_true(growth_law_parse(laws[i].text, "size", &law) && law.power == laws[i].power &&
                      law.logs == laws[i].logs);
    g_assert_false(growth_law_parse("2^n", "n", &law) || growth_law_parse("quadratic", "n", &law) ||
                   growth_law_parse("n^", "n", &law) || growth_law_parse("log", "n", &law));
}

static void use_memory(FakeLab *fake G_GNUC_UNUSED, int subject, Run *run)
{
    run->metrics[METRIC_MEMORY] = 2e6 + 1e6 * pow(4, subject);
}

/* At sizes that quadruple. The data outgrows the cache in the last step, if `has_data`. */
static void assert_growth(const double milliseconds[4], bool has_data, Outcome outcome,
                          double exponent)
{
    g_auto(FakeLab) fake = fake_lab(1, 0, 0);
    fake.adjust = has_data ? use_memory : NULL;
    for (int i = 0; i < 4; i++)
        fake.seconds[i] = milliseconds[i] / 1e3;
    g_autoptr(Record) record = fake_measure(&fake, JOB_SCALE, 4);
    FOR_EACH (Subject, subject, record->subjects)
        facts_set(subject->parameters, "n",
                  (const char *[]){"100", "400", "1600", "6400"}[subject_index]);
    facts_set(record->facts, "expect", "n");
    facts_set(record->facts, "last-level cache", "40000000");
    g_autoptr(Report) report = diagnose(record, NULL);
    ASSERT_NEAR(finding_figure(assert_outcome(report, "scaling", outcome), "exponent"), exponent,
                0.05);
}

TEST(growth_is_held_against_the_law)
{
    assert_growth((double[]){1, 4, 16, 64}, false, OUTCOME_RULED_OUT, 1);
    assert_growth((double[]){0.1, 1.6, 25.6, 409.6}, false, OUTCOME_CONFIRMED, 2);
    assert_growth((double[]){20, 20, 20, 20}, false, OUTCOME_CONFIRMED, 0);
    assert_growth((double[]){21, 24, 36, 84}, false, OUTCOME_INCONCLUSIVE, 0.33);
    assert_growth((double[]){1, 4, 16, 400}, false, OUTCOME_CONFIRMED, 1.44);
    assert_growth((double[]){1, 4, 16, 400}, true, OUTCOME_RULED_OUT, 1);
}

TEST(growth_is_not_judged_without_a_law)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.1, 0.4);
    g_autoptr(Record) record = fake_measure(&fake, JOB_SCALE, 2);
    facts_set(record_subject(record, 0)->parameters, "n", "100");
    facts_set(record_subject(record, 1)->parameters, "n", "200");
    assert_rule_says(record, "scaling", OUTCOME_NOT_CHECKED, "give --expect");
    ASSERT_NEAR(rule_figure(record, "scaling", "exponent"), 2, 0.05);
}
