#include "inquiry/experiment.h"
#include "inquiry/figures.h"
#include "rules/trials.h"
#include "support/fake_figures.h"

static const FakeFigure FIGURES[] = {{"parse", .ms = {40, 80}}, {"sort", .ms = {30, 10}}, {0}};

static Design design_for(const char *base_metric, const char *other_metric)
{
    return (Design){base_metric, other_metric, {0, "heap", 16, ""}, {1, "heap", 16, ""}, NULL};
}

static const Trial *trial_of(const Record *record, Design design)
{
    g_autofree char *key = design_to_key(&design);
    return record_find(record, &trial_schema, 1, key);
}

TEST(the_other_figures_of_the_same_runs_get_trials_for_free)
{
    g_auto(FakeLab) fake = fake_lab_printing(1, FIGURES);
    g_autoptr(Record) record = fake_measure(&fake, JOB_EXPLAIN, 2);
    Design parse = design_for("parse", "parse");
    int timed_runs = fake.runs;
    for (size_t batch = 0, known = 0; batch < 2; batch++) {
        g_assert_true(run_trial(&fake.lab, record, &parse, 60, NULL));
        const Trial *own = trial_of(record, parse),
                    *sibling = trial_of(record, design_for("sort", "sort"));
        g_assert_cmpuint(own->base.count, >, known);
        known = own->base.count;
        g_assert_cmpuint(sibling->base.count, ==, known);
        g_assert_cmpint(fake.runs - timed_runs, ==, 2 * (int)known);
        ASSERT_NEAR(exp(trial_effect(own).estimate), 2, 0.02);
        ASSERT_NEAR(exp(trial_effect(sibling).estimate), 1.0 / 3, 0.01);
    }
}

TEST(a_trial_between_two_figures_has_no_siblings)
{
    g_auto(FakeLab) fake = fake_lab_printing(1, FIGURES);
    g_autoptr(Record) record = fake_measure(&fake, JOB_EXPLAIN, 2);
    Design across = design_for("parse", "sort");
    guint known = record->observations->len;
    g_assert_true(run_trial(&fake.lab, record, &across, 60, NULL));
    g_assert_cmpuint(record->observations->len, ==, known + 1);
    ASSERT_NEAR(exp(trial_effect(trial_of(record, across)).estimate), 0.25, 0.01);
}

TEST(too_few_pairs_leave_no_trial_behind)
{
    g_auto(FakeLab) fake = fake_lab_printing(1, FIGURES);
    g_autoptr(Record) record = fake_measure(&fake, JOB_EXPLAIN, 2);
    g_autoptr(GError) error = NULL;
    Design parse = design_for("parse", "parse");
    guint known = record->observations->len;
    g_assert_false(run_trial(&fake.lab, record, &parse, 0.4, &error));
    g_assert_true(error_is(error, ERROR_OUT_OF_TIME));
    g_assert_cmpuint(record->observations->len, ==, known);
}

TEST(a_trial_that_cannot_end_in_time_is_left_after_one_pair)
{
    g_auto(FakeLab) fake = fake_lab_printing(1, FIGURES);
    g_autoptr(Record) record = fake_measure(&fake, JOB_EXPLAIN, 2);
    Design parse = design_for("parse", "parse");
    int timed_runs = fake.runs;
    g_assert_false(
        run_trial(&fake.lab, record, &parse, batch_seconds(record, &parse, 0) / 2, NULL));
    g_assert_cmpint(fake.runs - timed_runs, ==, 2);
}

TEST(a_figure_that_a_knob_makes_vanish_fails_the_trial)
{
    g_auto(FakeLab) fake = fake_lab_printing(1, FIGURES);
    g_autoptr(Record) record = fake_measure(&fake, JOB_EXPLAIN, 2);
    g_autoptr(GError) error = NULL;
    Design parse = design_for("parse", "parse");
    fake.scenario = FIGURES + 1;
    g_assert_false(run_trial(&fake.lab, record, &parse, 60, &error));
    ASSERT_CONTAINS(error->message, "heap knob turned, the command gave no figure for parse");
    g_assert_null(trial_of(record, parse));
}

TEST(a_cost_is_in_the_usual_unit_with_a_rate_upside_down)
{
    g_autoptr(GPtrArray) usual = objects_new();
    series_add(usual, "solve", "ms")->origin = ORIGIN_PRINTED;
    series_add(usual, "copy", "MB/s")->origin = ORIGIN_PRINTED;
    series_add(usual, "absent", "ms")->origin = ORIGIN_PRINTED;
    Run run = {.out.text = "solve: 1.5 s\n", .err.text = "copy: 2 GB/s\n"};
    ASSERT_NEAR(cost_of_run(&(Lab){0}, &run, usual->pdata[0]), 1500, 1e-9);
    ASSERT_NEAR(cost_of_run(&(Lab){0}, &run, usual->pdata[1]), 1 / 2000.0, 1e-12);
    g_assert_true(isnan(cost_of_run(&(Lab){0}, &run, usual->pdata[2])));
}

TEST(a_capture_describes_a_figure_that_has_no_known_form)
{
    g_autoptr(GPtrArray) captures = g_ptr_array_new_with_free_func(capture_free);
    g_ptr_array_add(captures, capture_parse("score=^Score<(.*)>", NULL));
    g_ptr_array_add(captures, capture_parse("lap=lap\\|([0-9]+)\\|([a-z]+)", NULL));
    Run run = {.out.text = "Score<-12.5>\nScore<none>\nlap|900|ms\nlap|2|s\n"};
    g_autoptr(GPtrArray) figures = run_figures(&run, captures);
    const Series *score = series_find(figures, "score"), *lap = series_find(figures, "lap");
    g_assert_true(score->values.count == 1 && score->values.at[0] == -12.5);
    g_assert_cmpstr(lap->unit, ==, "ms");
    ASSERT_NEAR(lap->values.at[1], 2000, 1e-9);
    g_assert_cmpint(lap->lines.at[1], ==, 4);
}

TEST(a_capture_needs_a_new_name_and_a_pattern)
{
    const char *const wrong[] = {"score", "=[0-9]+", "wall=[0-9]+", "score=("};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(capture_parse(wrong[i], &error));
        g_assert_true(error_is(error, ERROR_USAGE));
    }
}
