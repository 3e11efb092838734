#include "model/observations/machine.h"
#include "model/observations/runs.h"
#include "support/findings.h"
#include "support/made_figures.h"

/* ./a takes 100 ms and ./b `factor` times that; these are their seconds on a processor. */
static Record *running(double factor, double first_cpu, double second_cpu)
{
    Record *record = record_of_pair(factor);
    for (int id = 0; id < 2; id++) {
        set_every_run(record, id, "wall", id ? 0.1 * factor : 0.1);
        set_every_run(record, id, "cpu", id ? second_cpu : first_cpu);
        set_every_run(record, id, "voluntary-switches", 20);
    }
    return record;
}

TEST(waiting_is_about_the_gap)
{
    g_autoptr(Record) sleeps = running(2, 0.1, 0.12);
    assert_rule_says(sleeps, "waiting", OUTCOME_CONFIRMED,
                     "./b spends 80.0 ms more off the processor, which is 80% of the gap");
    g_autoptr(Record) both_sleep = running(2, 0.02, 0.12);
    assert_rule_says(both_sleep, "waiting", OUTCOME_RULED_OUT, "of the gap is off the processor");
}

TEST(less_waiting_reads_as_a_speed_up)
{
    g_autoptr(Record) record = running(0.5, 0.05, 0.05);
    assert_rule_says(record, "waiting", OUTCOME_CONFIRMED, "./b spends 50.0 ms less");
}

static Span *give_flush(Record *record, int subject, double seconds)
{
    give_figure(record, subject, "flush", "ms", 1e3 * seconds);
    Span *span = give_span(record, subject, "flush", 0, seconds);
    span->cpu.at[0] = 0.05;
    numbers_add(&span->seconds, seconds);
    numbers_add(&span->cpu, 0.05);
    return span;
}

TEST(a_figures_waiting_is_confirmed_if_every_watched_run_has_it)
{
    g_autoptr(Record) record = running(2, 0.1, 0.1);
    give_flush(record, 0, 0.05);
    Span *slow = give_flush(record, 1, 0.15);
    assert_rule_says(record, "waiting", OUTCOME_CONFIRMED, "more off the processor");
    slow->cpu.at[1] = 0.15;
    assert_rule_says(record, "waiting", OUTCOME_LIKELY, "more off the processor");
}

TEST(waiting_names_the_call_that_can_block)
{
    g_autoptr(Record) record = running(2, 0.1, 0.1);
    give_counts(record, 0, "main;save 1 1e8\nmain;save;libc:fsync 1 10");
    give_counts(record, 1, "main;save 1 1e8\nmain;save;libc:fsync 200 2000");
    assert_rule_says(record, "waiting", OUTCOME_CONFIRMED, "save calls fsync 200 times, up from 1");
}

TEST(totals_cannot_show_that_one_of_many_threads_waits)
{
    g_autoptr(Record) record = running(2, 0.4, 0.4);
    assert_rule_says(record, "waiting", OUTCOME_INCONCLUSIVE, "some threads may wait");
}

TEST(one_command_waits_if_half_its_time_is_off_the_processor)
{
    g_autoptr(Record) record = record_of_equals(JOB_EXPLAIN, 1);
    assert_rule_says(record, "waiting", OUTCOME_RULED_OUT, "on the processor 100% of the time");
    set_every_run(record, 0, "cpu", 0.6 * 0.1);
    assert_rule_says(record, "waiting", OUTCOME_INCONCLUSIVE, "on the processor 60% of the time");
    set_every_run(record, 0, "cpu", 0.01);
    assert_rule_says(record, "waiting", OUTCOME_CONFIRMED, "./a spends 90% of its time off");
}

TEST(time_that_other_programs_took_is_not_waiting)
{
    g_autoptr(Record) record = record_of_equals(JOB_EXPLAIN, 1);
    set_every_run(record, 0, "cpu", 0.01);
    set_every_run(record, 0, "involuntary-switches", 50);
    ((Machine *)record_find(record, &machine_schema, NO_SUBJECT, ""))->others = 3;
    assert_rule_finds_nothing(record, "waiting");
}

TEST(a_sleep_outside_the_timers_is_not_the_figures)
{
    g_autoptr(Record) record = record_of_equals(JOB_EXPLAIN, 1);
    set_every_run(record, 0, "cpu", 0.01);
    give_figure(record, 0, "time", "ms", 9);
    assert_rule_silent(record, "waiting");
    give_span(record, 0, "time", 0, 0.009);
    assert_rule_says(record, "waiting", OUTCOME_RULED_OUT, "100%");
}

TEST(the_same_work_on_fewer_cores_is_lost_parallelism)
{
    g_autoptr(Record) record = running(4, 0.4, 0.4);
    assert_rule_says(record, "parallelism", OUTCOME_LIKELY,
                     "./b keeps 1.0 cores busy, where ./a keeps 4.0");
    ASSERT_NEAR(rule_figure(record, "parallelism", "explained"), 1, 0.01);
}

TEST(more_work_on_as_many_cores_is_not)
{
    g_autoptr(Record) threaded = running(2, 0.4, 0.8);
    assert_rule_says(threaded, "parallelism", OUTCOME_RULED_OUT, "4.0");
    g_autoptr(Record) serial = running(2, 0.1, 0.2);
    assert_rule_silent(serial, "parallelism");
}

TEST(two_and_eight_cores_are_not_called_alike)
{
    g_autoptr(Record) record = running(2, 0.2, 1.6);
    assert_rule_avoids(record, "parallelism", OUTCOME_RULED_OUT, "both keep about 2.0");
}

TEST(what_is_left_running_must_last)
{
    g_autoptr(Record) record = record_of_equals(JOB_TIME, 1);
    assert_rule_silent(record, "left-running");
    Runs *runs = record_find(record, &runs_schema, 0, "");
    runs->left_running = 3;
    runs->lingered = 0.001;
    assert_rule_silent(record, "left-running");
    runs->lingered = 0.2;
    assert_rule_says(record, "left-running", OUTCOME_CONFIRMED, "for up to 200 ms");
    runs->lingered = 1;
    assert_rule_says(record, "left-running", OUTCOME_CONFIRMED, "kept, as a daemon");
    runs->leftovers_killed = true;
    assert_rule_says(record, "left-running", OUTCOME_CONFIRMED, "when it was killed");
}
