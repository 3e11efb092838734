/* How the inquiry spends its time, with probes that take made-up times too. */
#include "inquiry/inquire.h"
#include "model/observations/loop.h"
#include "model/observations/runs.h"
#include "model/observations/trial.h"
#include "support/fake_report.h"
#include "support/findings.h"
#include "support/observations.h"

extern const Probe probe_profile, probe_counts, probe_trial, probe_sweep;

typedef struct {
    double seconds, factor, noise; /* of the first command, and the second against it */
    double hook_seconds;           /* around each run */
    double misjudged;              /* counting takes this much longer than its estimate */
    bool has_subnormals;           /* they make the whole gap */
    bool is_interrupted;           /* while counting */
} Scenario;

static const Scenario *scenario_of(const Lab *lab)
{
    return ((const FakeLab *)lab)->scenario;
}

static void act(FakeLab *fake, int subject, Run *run)
{
    const Scenario *scenario = fake->scenario;
    bool is_flushed =
        fake->arm && g_str_equal(fake->arm->knob, "flush-to-zero") && fake->arm->value;
    fake->clock += scenario->hook_seconds;
    if (scenario->has_subnormals && is_flushed && subject == 1)
        run->metrics[METRIC_USER] = run->metrics[METRIC_CPU] = run->metrics[METRIC_WALL] /=
            scenario->factor;
}

static double one_run(const Record *record, int subject, const char *key G_GNUC_UNUSED)
{
    return run_seconds(record, subject);
}

static double many_runs(const Record *record, int subject, const char *key)
{
    return *key ? 0 : 20 * run_seconds(record, subject);
}

static bool sample(Lab *lab, Record *record, int subject, const char *key,
                   double seconds G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    ((FakeLab *)lab)->clock += one_run(record, subject, key);
    give_profile(record, subject, "main;loop 200");
    Loop *loop = record_observe(record, &loop_schema, subject, "loop");
    loop->address = 4096;
    loop->start = 10;
    loop->branch = 16;
    loop->end = 22;
    loop->uses_floats = true;
    return true;
}

static bool count(Lab *lab, Record *record, int subject, const char *key, double seconds,
                  GError **error)
{
    double needed = many_runs(record, subject, key) * fmax(1, scenario_of(lab)->misjudged);
    if (*key)
        return FAIL(error, "there is no simulator");
    ((FakeLab *)lab)->clock += fmin(needed, seconds);
    if (needed > seconds || scenario_of(lab)->is_interrupted) {
        error_set(error, needed > seconds ? ERROR_OUT_OF_TIME : ERROR_INTERRUPTED, "cut off");
        return false;
    }
    give_counts(record, subject, "main;loop 1 1e7");
    return true;
}

typedef struct {
    Record *record;
    Report *report;
    double spent;
    GError *error;
} Result;

static void result_clear(Result *result)
{
    object_free(result->report);
    object_free(result->record);
    g_clear_error(&result->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, result_clear)

static Result explain(Scenario scenario, double budget, guint32 seed)
{
    g_auto(FakeLab) fake = fake_lab(seed, scenario.seconds, scenario.seconds * scenario.factor);
    fake.noise = scenario.noise;
    fake.adjust = act;
    fake.scenario = &scenario;
    Probe sampling = probe_profile, counting = probe_counts;
    sampling.cost = one_run;
    sampling.observe = sample;
    counting.cost = many_runs;
    counting.observe = count;
    fake.lab.probes = (const Probe *[]){&sampling, &counting, &probe_trial, &probe_sweep, NULL};
    Result result = {.record = record_of_commands(JOB_EXPLAIN, 2)};
    Plan plan = usual_plan(seed);
    result.record->budget = budget;
    plan.seconds = 0.2 * budget;
    plan.wants_size = true;
    g_assert_true(measure(&fake.lab, &plan, result.record, NULL));
    bool is_done = inquire(&fake.lab, &plan, result.record, budget, &result.error);
    g_assert_true(is_done == !result.error);
    result.report = diagnose(result.record, NULL);
    result.spent = fake.clock;
    return result;
}

/* 0 if there is no such advice. */
static double advised_budget(const Record *record)
{
    const char words[] = "try --budget ";
    double budget = 0;
    FOR_EACH (const Gap, gap, record->gaps) {
        const char *advice = strstr(gap->reason, words);
        double own = advice ? g_ascii_strtod(advice + strlen(words), NULL) : budget;
        g_assert_true(budget == 0 || own == budget);
        budget = own;
    }
    return budget;
}

TEST(the_budget_is_kept_whatever_the_runs_and_their_hooks_take)
{
    const double lengths[] = {0.02, 0.1, 0.3}, hooks[] = {0, 0.1, 0.5};
    for (guint32 i = 0; i < 9; i++) {
        Scenario scenario = {lengths[i % 3], 1.3, 0.1, .hook_seconds = hooks[i / 3]};
        g_auto(Result) result = explain(scenario, 30, i);
        if (result.spent > 33)
            g_test_fail_printf("runs of %g s with hooks of %g s took %.1f s", scenario.seconds,
                               scenario.hook_seconds, result.spent);
    }
}

TEST(an_undecided_comparison_gets_the_rest_of_the_budget)
{
    for (guint32 seed = 0; seed < 5; seed++) {
        g_auto(Result) result = explain((Scenario){0.1, 1, .noise = 0.2}, 30, seed);
        g_assert_cmpint(report_comparison(result.report, 1, "wall")->verdict, ==, VERDICT_UNKNOWN);
        ASSERT_NEAR(result.spent, 30, 3);
    }
}

TEST(more_rounds_find_a_gap_that_the_first_timing_missed)
{
    int found = 0;
    for (guint32 seed = 0; seed < 10; seed++) {
        g_auto(Result) result = explain((Scenario){0.2, 1.1, .noise = 0.1}, 30, seed);
        bool differs = report_comparison(result.report, 1, "wall")->verdict == VERDICT_WORSE;
        g_assert_true(differs || result.spent > 27);
        found += differs;
    }
    g_assert_cmpint(found, >=, 7);
}

TEST(an_open_experiment_gets_more_pairs_while_there_is_time)
{
    size_t most_pairs = 0;
    for (guint32 seed = 0; seed < 5; seed++) {
        g_auto(Result) result = explain((Scenario){0.05, 1.2, .noise = 0.1}, 60, seed);
        FOR_EACH (const Finding, finding, result.report->findings)
            if (finding->outcome == OUTCOME_INCONCLUSIVE && strstr(finding->headline, "pairs") &&
                result.spent < 54)
                g_error("%s is open after %.0f s: %s", finding->rule, result.spent,
                        finding->headline);
        FOR_EACH (const Trial, trial, result.record->observations)
            if (trial->schema == &trial_schema)
                most_pairs = MAX(most_pairs, trial->base.count);
    }
    g_assert_cmpuint(most_pairs, >, 32);
}

TEST(it_stops_early_once_the_gap_is_explained)
{
    g_auto(Result) result = explain((Scenario){0.05, 3, 0.02, .has_subnormals = true}, 300, 1);
    assert_outcome(result.report, "denormals", OUTCOME_CONFIRMED);
    ASSERT_NEAR(nth_question(result.report, QUESTION_CONTRAST, 0)->explained, 1, 0.05);
    g_assert_cmpfloat(result.spent, <, 60);
}

TEST(following_the_advice_on_the_budget_once_is_enough)
{
    const Scenario scenarios[] = {{0.2, 2, .noise = 0.02},
                                  {0.5, 2, .noise = 0.02},
                                  {2, 2, .noise = 0.02},
                                  {0.5, 1.3, .noise = 0.08},
                                  {0.2, 2, 0.02, .hook_seconds = 0.3},
                                  {0.2, 2, 0.02, .misjudged = 3},
                                  {0.4, 3, 0.02, .has_subnormals = true}};
    for (guint32 seed = 0; seed < 3 * G_N_ELEMENTS(scenarios); seed++) {
        Scenario scenario = scenarios[seed / 3];
        g_auto(Result) first = explain(scenario, 30, seed);
        double advised = advised_budget(first.record);
        g_assert_cmpfloat(advised, >, 30);
        g_auto(Result) second = explain(scenario, advised, seed);
        if (advised_budget(second.record) > 0)
            g_test_fail_printf("scenario %u was told to try %.0f s, and then %.0f s", seed / 3,
                               advised, advised_budget(second.record));
    }
}

TEST(a_probe_that_runs_out_of_time_is_not_checked_and_not_tried_again)
{
    g_auto(Result) result = explain((Scenario){0.1, 2, 0.02, .misjudged = 100}, 30, 1);
    const Finding *finding = assert_outcome(result.report, "more-work", OUTCOME_NOT_CHECKED);
    ASSERT_CONTAINS(finding->headline, " did not fit in the budget; try --budget ");
    g_assert_cmpfloat(result.spent, <=, 33);
}

TEST(an_interruption_ends_it_and_keeps_what_was_seen)
{
    g_auto(Result) result = explain((Scenario){0.05, 2, 0.02, .is_interrupted = true}, 30, 1);
    g_assert_true(error_is(result.error, ERROR_INTERRUPTED));
    g_assert_nonnull(record_find(result.record, &profile_schema, 1, ""));
    g_assert_null(record_find_gap(result.record, &counts_schema, 0, ""));
}

static int notices;

static void take_notice(const char *message)
{
    ASSERT_CONTAINS(message,
                    "10 of each command, need about 40 s, which is more than the budget of "
                    "10 s; --runs");
    notices++;
}

static Record *time_runs_of(double seconds, int least_runs)
{
    g_auto(FakeLab) fake = fake_lab(1, seconds, seconds);
    fake.noise = 0.001;
    fake.lab.notify = take_notice;
    notices = 0;
    Record *record = record_of_commands(JOB_TIME, 2);
    Plan plan = usual_plan(1);
    plan.least_runs = least_runs;
    g_assert_true(measure(&fake.lab, &plan, record, NULL));
    return record;
}

TEST(runs_that_must_pass_the_budget_are_announced_once_and_noted)
{
    g_autoptr(Record) slow = time_runs_of(2, AUTOMATIC);
    g_assert_cmpint(notices, ==, 1);
    g_assert_cmpuint(slow->warnings->len, ==, 1);
    ASSERT_CONTAINS((const char *)slow->warnings->pdata[0],
                    "took 40 s, which is more than the budget of 10 s");

    g_autoptr(Record) quick = time_runs_of(0.3, AUTOMATIC);
    g_assert_true(notices == 0 && quick->warnings->len == 0);
    g_autoptr(Record) asked_for = time_runs_of(2, 10);
    g_assert_true(notices == 0 && asked_for->warnings->len == 0);
}
