/* Runs that fail, and runs that do not give what was asked for. */
#include "inquiry/unstarted.h"
#include "model/observations/runs.h"
#include "support/fake_lab.h"

typedef struct {
    int status, until_run; /* the second command exits so, up to that run of the lab's */
} Failure;

static void fail_second(FakeLab *fake, int subject, Run *run)
{
    const Failure *failure = fake->scenario;
    if (subject == 1 && fake->runs <= failure->until_run)
        run->metrics[METRIC_EXIT_STATUS] = failure->status;
}

static Plan ten_rounds(void)
{
    Plan plan = usual_plan(1);
    plan.least_runs = plan.most_runs = 10;
    plan.warmup_runs = 0;
    return plan;
}

static Record *time_failing(Failure failure, const Plan *plan, GError **error)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.1, 0.1);
    fake.adjust = fail_second;
    fake.scenario = &failure;
    Record *record = record_of_commands(JOB_TIME, 2);
    measure(&fake.lab, plan, record, error);
    return record;
}

TEST(a_command_that_always_fails_is_soon_given_up)
{
    Plan plan = ten_rounds();
    plan.survives_failures = true;
    g_autoptr(GError) error = NULL;
    g_autoptr(Record) record = time_failing((Failure){3, G_MAXINT}, &plan, &error);
    g_assert_cmpstr(error->message, ==, "gave up on ./b, which exited with status 3");
    g_assert_cmpstr(record_subject(record, 1)->failure, ==, "run 1 exited with status 3");
    g_assert_cmpint(((const Runs *)record_find(record, &runs_schema, 1, ""))->attempts, ==, 3);
}

TEST(a_status_that_is_named_counts_as_success)
{
    Plan plan = ten_rounds();
    plan.ignored_statuses = (Indexes){(int[]){3}, 1, 0};
    g_autoptr(Record) record = time_failing((Failure){3, G_MAXINT}, &plan, NULL);
    g_assert_cmpstr(record_subject(record, 1)->failure, ==, "");
    g_assert_cmpuint(record_series(record, 1, "wall")->values.count, ==, 10);
}

TEST(ignoring_every_status_does_not_rank_failures_against_successes)
{
    Plan plan = ten_rounds();
    plan.ignores_any_status = plan.survives_failures = true;
    g_autoptr(Record) always = time_failing((Failure){3, G_MAXINT}, &plan, NULL);
    g_assert_cmpstr(record_subject(always, 1)->failure, ==, "its runs exited with status 3");
    g_autoptr(Record) at_first = time_failing((Failure){3, 8}, &plan, NULL);
    g_assert_cmpuint(record_series(at_first, 1, "wall")->values.count, ==, 6);
    g_assert_cmpint(((const Runs *)record_find(at_first, &runs_schema, 1, ""))->failures, ==, 4);
}

static bool run_nothing(Lab *lab G_GNUC_UNUSED, int subject G_GNUC_UNUSED,
                        const char *iteration G_GNUC_UNUSED, Run *run G_GNUC_UNUSED, GError **error)
{
    return FAIL(error, UNSTARTED_WORDS "./a");
}

TEST(a_missing_program_may_count_as_a_failed_run)
{
    for (int survives = 0; survives < 2; survives++) {
        g_auto(FakeLab) fake = fake_lab(1, 0.1, 0);
        fake.lab.run = run_nothing;
        g_autoptr(Record) record = record_of_commands(JOB_TIME, 1);
        Plan plan = usual_plan(1);
        plan.survives_missing_program = survives;
        g_assert_cmpint(measure(&fake.lab, &plan, record, NULL), ==, survives);
        g_assert_cmpstr(record_subject(record, 0)->failure, ==, survives ? "cannot run ./a" : "");
    }
}

TEST(a_metric_that_the_runs_lack_is_refused_at_once)
{
    static const char *const cases[][2] = {{"cycles", "needs hardware counters"},
                                           {"speed", "the metric 'speed'; there are: wall, cpu"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(FakeLab) fake = fake_lab(1, 0.1, 0);
        g_autoptr(Record) record = record_of_commands(JOB_TIME, 1);
        g_autoptr(GError) error = NULL;
        Plan plan = usual_plan(1);
        text_set(&record->metric, cases[i][0]);
        g_assert_false(measure(&fake.lab, &plan, record, &error));
        ASSERT_CONTAINS(error->message, cases[i][1]);
        g_assert_cmpint(fake.runs, ==, 1);
    }
}

TEST(a_runs_last_words_are_the_end_of_its_error_output)
{
    Run run = {.signal = 11,
               .out.text = "result\n",
               .err = {.text = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n", .size = 21}};
    g_autofree char *words = run_last_words(&run);
    g_assert_cmpstr(words, ==, "3\n4\n5\n6\n7\n8\n9\n10");
    Phrase ending = run_ending(&run);
    ASSERT_CONTAINS(ending.text, "was killed by signal 11");
}
