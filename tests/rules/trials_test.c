/* What it takes for a knob to confirm a cause, shown on the rule for subnormal numbers. */
#include "support/findings.h"
#include "support/made_experiments.h"

/* ./b takes twice as long as ./a, and the knob multiplies each one's time. */
static Record *flushed(KnobResponse response)
{
    Record *record = record_of_stall(2);
    give_loop(record, 1, "hot", 4096)->uses_floats = true;
    response.knob = "flush-to-zero";
    give_experiments(record, response);
    return record;
}

TEST(a_knob_that_speeds_the_slow_side_up_confirms)
{
    g_autoptr(Record) record = flushed((KnobResponse){.turned = {1, 0.5}});
    assert_rule_says(record, "denormals", OUTCOME_CONFIRMED, "./b itself gets faster by 2.0");
    ASSERT_NEAR(rule_figure(record, "denormals", "explained"), 1, 0.02);
    ASSERT_NEAR(rule_figure(record, "denormals", "left"), 1, 0.02);
}

TEST(a_knob_that_closes_half_the_gap_explains_half)
{
    g_autoptr(Record) record = flushed((KnobResponse){.turned = {1, 1 / G_SQRT2}});
    assert_rule_says(record, "denormals", OUTCOME_CONFIRMED, "becomes 1.41x");
    ASSERT_NEAR(rule_figure(record, "denormals", "explained"), 0.5, 0.02);
    g_assert_cmpfloat(worth_of_asking(record, &sweep_schema, "heap"), >, 0);
}

TEST(a_gap_that_closes_because_the_fast_side_slowed_is_not_confirmed)
{
    g_autoptr(Record) record = flushed((KnobResponse){.turned = {2, 1}});
    assert_rule_says(record, "denormals", OUTCOME_RULED_OUT, "./b gets no faster");
}

TEST(only_the_slow_sides_gain_is_credited_to_the_knob)
{
    g_autoptr(Record) record = flushed((KnobResponse){.turned = {G_SQRT2, 1 / G_SQRT2}});
    ASSERT_NEAR(rule_figure(record, "denormals", "explained"), 0.5, 0.02);
}

TEST(a_closed_gap_is_only_likely_until_the_slow_side_is_measured)
{
    g_autoptr(Record) record = flushed((KnobResponse){.turned = {1, 0.5}, .most_rounds = 1});
    assert_rule_says(record, "denormals", OUTCOME_LIKELY, "gets faster was not measured");
    g_assert_cmpfloat(worth_of_asking(record, &trial_schema, "flush-to-zero"), >, 0);
}

TEST(a_gain_beyond_any_noise_needs_no_more_slow_runs)
{
    g_autoptr(Record) record = record_of_stall(30);
    give_loop(record, 1, "hot", 4096)->uses_floats = true;
    give_experiments(record, (KnobResponse){"flush-to-zero", {1, 1.0 / 30}, .most_rounds = 1});
    assert_rule_says(record, "denormals", OUTCOME_CONFIRMED, "in every run");
    g_assert_cmpfloat(worth_of_asking(record, &trial_schema, "flush-to-zero"), ==, 0);

    g_autoptr(Record) slowed = record_of_stall(30);
    give_loop(slowed, 1, "hot", 4096)->uses_floats = true;
    give_experiments(slowed, (KnobResponse){"flush-to-zero", .turned = {30, 1}});
    assert_rule_says(slowed, "denormals", OUTCOME_RULED_OUT, "./b gets no faster");
}

TEST(a_knob_that_leaves_the_gap_rules_the_cause_out)
{
    g_autoptr(Record) record = flushed((KnobResponse){.turned = {1, 1}});
    assert_rule_says(record, "denormals", OUTCOME_RULED_OUT, "the gap is still 2.0");
    g_assert_cmpfloat(worth_of_asking(record, &trial_schema, "flush-to-zero"), ==, 0);
}

TEST(a_loose_bound_on_a_gap_is_inconclusive_and_asks_for_more_pairs)
{
    g_autoptr(Record) record = flushed((KnobResponse){.turned = {1, 1}, .noise = 0.6});
    assert_rule_says(record, "denormals", OUTCOME_INCONCLUSIVE, "16 pairs");
    g_assert_cmpfloat(worth_of_asking(record, &trial_schema, "flush-to-zero"), >, 0);
}

TEST(a_confirmed_cause_ends_the_search_among_the_other_suspects)
{
    g_autoptr(Record) record = flushed((KnobResponse){.turned = {1, 0.5}});
    g_assert_cmpfloat(worth_of_asking(record, &sweep_schema, "heap"), ==, 0);
    g_assert_cmpfloat(worth_of_asking(record, &counts_schema, COUNTS_SIMULATED), ==, 0);
    assert_rule_silent(record, "stalls");
}

static Record *flushed_alone(double turned, double noise)
{
    Record *record = record_of_equals(JOB_EXPLAIN, 1);
    give_profile(record, 0, "main;hot 1000");
    give_loop(record, 0, "hot", 4096)->uses_floats = true;
    give_experiments(record, (KnobResponse){"flush-to-zero", {turned}, .noise = noise});
    return record;
}

TEST(a_knob_on_one_command_is_judged_by_its_bound)
{
    g_autoptr(Record) cured = flushed_alone(0.25, 0);
    assert_rule_blames(cured, "denormals", OUTCOME_CONFIRMED, "hot");
    ASSERT_NEAR(rule_figure(cured, "denormals", "explained"), 0.75, 0.01);
    g_autoptr(Record) steady = flushed_alone(1, 0);
    assert_rule_says(steady, "denormals", OUTCOME_RULED_OUT, "at most");
    g_autoptr(Record) noisy = flushed_alone(1, 0.6);
    assert_rule_says(noisy, "denormals", OUTCOME_INCONCLUSIVE, "after 16 pairs");
}

TEST(a_knob_that_does_the_opposite_is_not_said_to_make_no_difference)
{
    g_autoptr(Record) record = flushed_alone(2, 0);
    assert_rule_avoids(record, "denormals", OUTCOME_RULED_OUT, "a difference of 0.1% at most");
}
