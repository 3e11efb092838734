#include "model/observations/start_up.h"
#include "support/findings.h"
#include "support/observations.h"

static void assert_after(void (*adjust)(FakeLab *, int, Run *), int subjects, const char *rule,
                         Outcome outcome)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.05, 0.05);
    fake.adjust = adjust;
    g_autoptr(Record) record = fake_measure(&fake, JOB_EXPLAIN, subjects);
    g_autoptr(Report) report = diagnose(record, NULL);
    if (outcome == OUTCOME_INCONCLUSIVE)
        assert_not_found(report, rule);
    else
        assert_outcome(report, rule, outcome);
}

static void sleeps(FakeLab *fake G_GNUC_UNUSED, int subject, Run *run)
{
    run->metrics[METRIC_WALL] += 0.02 * subject;
    run->metrics[METRIC_VOLUNTARY_SWITCHES] = 20 * subject;
}

static void computes(FakeLab *fake G_GNUC_UNUSED, int subject, Run *run)
{
    run->metrics[METRIC_WALL] += 0.02 * subject + 1;
    run->metrics[METRIC_CPU] += 0.05 * subject;
    run->metrics[METRIC_WALL] += 0.03 * subject;
}

TEST(waiting_is_about_the_gap)
{
    assert_after(sleeps, 2, "waiting", OUTCOME_CONFIRMED);
    assert_after(computes, 2, "waiting", OUTCOME_RULED_OUT);
    assert_after(computes, 1, "waiting", OUTCOME_CONFIRMED);
    assert_after(NULL, 1, "waiting", OUTCOME_RULED_OUT);
}

static void prints_own_sum(FakeLab *fake G_GNUC_UNUSED, int subject, Run *run)
{
    text_printf(&run->out.text, "sum=%d\n", subject);
}

static void prints_time(FakeLab *fake G_GNUC_UNUSED, int subject G_GNUC_UNUSED, Run *run)
{
    text_printf(&run->out.text, "sum=4 in %.3f ms\n", 1e3 * run->metrics[METRIC_WALL]);
}

TEST(output_is_compared_without_its_times)
{
    assert_after(prints_own_sum, 2, "different-output", OUTCOME_CONFIRMED);
    assert_after(prints_time, 2, "different-output", OUTCOME_RULED_OUT);
    assert_after(NULL, 2, "different-output", OUTCOME_NOT_CHECKED);
}

static void lingers(FakeLab *fake G_GNUC_UNUSED, int subject G_GNUC_UNUSED, Run *run)
{
    run->left_running = true;
    run->lingered = 0.2;
}

static void lingers_a_moment(FakeLab *fake, int subject, Run *run)
{
    lingers(fake, subject, run);
    run->lingered = 0.001;
}

TEST(left_running_must_last)
{
    assert_after(lingers, 1, "left-running", OUTCOME_CONFIRMED);
    assert_after(lingers_a_moment, 1, "left-running", OUTCOME_INCONCLUSIVE);
}

static void draws_a_lot(FakeLab *fake, int subject G_GNUC_UNUSED, Run *run)
{
    run->metrics[METRIC_CPU] = run->metrics[METRIC_WALL] *=
        g_rand_int_range(fake->random, 0, 4) ? 1 : 1.6;
}

TEST(the_machines_two_speeds_are_not_the_programs)
{
    assert_after(draws_a_lot, 1, "two-speeds", OUTCOME_LIKELY);
    assert_after(draws_a_lot, 1, "noisy-machine", OUTCOME_RULED_OUT);
    g_auto(FakeLab) fake = fake_lab(1, 0.05, 0.05);
    fake.flips = true;
    Plan plan = usual_plan(1);
    plan.least_runs = 100;
    g_autoptr(Record) record = record_of_commands(JOB_EXPLAIN, 1);
    g_assert_true(measure(&fake.lab, &plan, record, NULL));
    g_autoptr(Report) report = diagnose(record, NULL);
    assert_outcome(report, "noisy-machine", OUTCOME_LIKELY);
    assert_not_found(report, "two-speeds");
}

TEST(too_short_compares_with_an_empty_program)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.002, 0);
    g_autoptr(Record) record = fake_measure(&fake, JOB_TIME, 1);
    g_autoptr(Report) unchecked = diagnose(record, NULL);
    assert_outcome(unchecked, "too-short", OUTCOME_NOT_CHECKED);
    StartUp *start_up = record_observe(record, &start_up_schema, 0, "");
    start_up->seconds = 0.001;
    g_autoptr(Report) short_run = diagnose(record, NULL);
    assert_outcome(short_run, "too-short", OUTCOME_CONFIRMED);
    start_up->seconds = 0.0005;
    g_autoptr(Report) long_enough = diagnose(record, NULL);
    assert_not_found(long_enough, "too-short");
}
