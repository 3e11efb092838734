#include "base/random.h"
#include "inquiry/compared.h"
#include "model/observations/runs.h"
#include "model/observations/search.h"
#include "questions/questions.h"
#include "support/fake_figures.h"
#include "support/fake_report.h"

/* Each as "SUBJECT:METRIC", and for a contrast its base and a ">" before that. */
static void assert_raised(const Record *record, QuestionKind kind, const char *expected)
{
    g_autoptr(Report) report = report_of_questions(record);
    g_autoptr(GPtrArray) words = texts_new();
    FOR_EACH (const Question, question, report->questions) {
        Measure base = question->base, other = question->other;
        g_assert_cmpint(question->id, ==, (int)question_index);
        if (question->kind == kind && (kind == QUESTION_CONTRAST || kind == QUESTION_SCALING))
            texts_add(words, "%d:%s>%d:%s", base.subject, base.metric, other.subject, other.metric);
        else if (question->kind == kind)
            texts_add(words, "%d:%s", other.subject, other.metric);
    }
    g_autofree char *raised = texts_join(words, " ");
    g_assert_cmpstr(raised, ==, expected);
}

static void assert_contrasts(int commands, const FakeFigure *figures, const char *expected)
{
    g_autoptr(Record) record = record_of_figures(commands, figures);
    assert_raised(record, QUESTION_CONTRAST, expected);
}

static Record *record_of_opposites(const FakeFigure *figures)
{
    g_auto(FakeLab) fake = fake_lab_printing(1, figures);
    Record *record = record_of_commands(JOB_EXPLAIN, 1);
    Plan plan = usual_plan(1);
    plan.judges_printed = true;
    plan.least_runs = 20;
    g_assert_true(measure(&fake.lab, &plan, record, NULL));
    return record;
}

TEST(opposed_figures_of_one_command_are_contrasted)
{
    g_autoptr(Record) record = record_of_opposites((FakeFigure[]){
        {"setup", .ms = {3}}, {"serial", .ms = {10}}, {"parallel", .ms = {25}}, {0}});
    assert_raised(record, QUESTION_CONTRAST, "0:serial>0:parallel");
    g_autoptr(Report) report = report_of_questions(record);
    const Question *question = nth_question(report, QUESTION_CONTRAST, 0);
    ASSERT_NEAR(exp(question->gap.estimate), 2.5, 0.02);
    g_assert_cmpint(question->other.scope, ==, SCOPE_FIGURE);
}

TEST(opposed_figures_that_are_close_are_no_news)
{
    g_autoptr(Record) record =
        record_of_opposites((FakeFigure[]){{"serial", .ms = {10}}, {"parallel", .ms = {11}}, {0}});
    assert_raised(record, QUESTION_CONTRAST, "");
}

TEST(stages_that_merely_differ_are_audited_and_not_contrasted)
{
    g_autoptr(Record) stages = record_of_opposites(
        (FakeFigure[]){{"load", .ms = {2}}, {"solve", .ms = {40}}, {"save", .ms = {9}}, {0}});
    assert_raised(stages, QUESTION_CONTRAST, "");
    assert_raised(stages, QUESTION_AUDIT, "0:load 0:solve 0:save");
    g_autoptr(Record) variants = record_of_opposites(
        (FakeFigure[]){{"map insert", .ms = {30}}, {"map find", .ms = {9}}, {0}});
    assert_raised(variants, QUESTION_CONTRAST, "");
}

TEST(a_setting_is_not_audited)
{
    g_autoptr(Record) record = record_of_figures(
        1, (FakeFigure[]){{"solve", .ms = {40}}, {"limit", .ms = {1}, .is_fixed = true}, {0}});
    Series *limit = record_series(record, 0, "limit");
    for (size_t i = 0; i < limit->values.count; i++)
        limit->values.at[i] = 5000;
    assert_raised(record, QUESTION_AUDIT, "0:solve");
}

TEST(named_figures_are_contrasted_with_the_first_whatever_their_names)
{
    g_autoptr(Record) record = record_of_opposites((FakeFigure[]){{"tree", .ms = {30}},
                                                                  {"flat", .ms = {10}},
                                                                  {"hash", .ms = {5}},
                                                                  {"naive", .ms = {90}},
                                                                  {0}});
    g_assert_true(choose_compared(record, "flat,tree,hash", NULL));
    assert_raised(record, QUESTION_CONTRAST, "0:flat>0:tree 0:flat>0:hash");
}

static const FakeFigure SUITE[] = {
    {"parse", .ms = {10, 40, 10}}, {"sort", .ms = {10, 10, 10}}, {"write", .ms = {10, 5, 20}}, {0}};

TEST(each_changed_figure_of_each_command_gets_a_question)
{
    assert_contrasts(2, SUITE, "0:parse>1:parse 0:write>1:write");
    assert_contrasts(3, SUITE, "0:parse>1:parse 0:write>1:write 0:write>2:write");
}

TEST(the_largest_gap_weighs_most_and_audits_least)
{
    g_autoptr(Record) record = record_of_figures(2, SUITE);
    g_autoptr(Report) report = report_of_questions(record);
    const Question *write = nth_question(report, QUESTION_CONTRAST, 1);
    g_assert_cmpfloat(nth_question(report, QUESTION_CONTRAST, 0)->weight, ==, 1);
    g_assert_cmpfloat(write->weight, <, 1);
    g_assert_cmpfloat(nth_question(report, QUESTION_AUDIT, 0)->weight, <, write->weight);

    Contrast contrast = contrast_of(write);
    g_assert_true(contrast.fast == 1 && contrast.slow == 0 && contrast.other == FAST);
    ASSERT_NEAR(contrast.factor, 2, 0.02);
    g_assert_true(0 < contrast.gap.low && contrast.gap.low < contrast.gap.high);
}

TEST(each_command_is_audited_and_each_that_differs_is_contrasted)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.1, 0.2);
    fake.noise = 0.002;
    fake.seconds[2] = 0.1;
    g_autoptr(Record) record = fake_measure(&fake, JOB_EXPLAIN, 4);
    assert_raised(record, QUESTION_CONTRAST, "0:wall>1:wall 0:wall>3:wall");
    assert_raised(record, QUESTION_AUDIT, "0:wall 1:wall 2:wall 3:wall");
    text_set(&record_subject(record, 3)->failure, "it crashed");
    assert_raised(record, QUESTION_CONTRAST, "0:wall>1:wall");
    assert_raised(record, QUESTION_AUDIT, "0:wall 1:wall 2:wall");
}

TEST(a_time_and_its_rate_raise_one_question)
{
    g_autoptr(Record) record =
        record_of_figures(2, (FakeFigure[]){{"copy", .ms = {10, 20}, .has_rate = true}, {0}});
    g_autoptr(Report) report = report_of_questions(record);
    g_assert_cmpuint(report->questions->len, ==, 3);
    ASSERT_NEAR(nth_question(report, QUESTION_CONTRAST, 0)->gap.estimate, G_LN2, 0.01);
}

TEST(a_scale_raises_one_question_from_end_to_end)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.1, 0.2);
    g_autoptr(Record) record = fake_measure(&fake, JOB_SCALE, 3);
    assert_raised(record, QUESTION_SCALING, "0:wall>2:wall");
    assert_raised(record, QUESTION_CONTRAST, "");
}

static void print_iterations(FakeLab *fake, int subject G_GNUC_UNUSED, Run *run)
{
    const int *slow_runs = fake->scenario;
    for (int i = 1; i <= 40; i++)
        text_append(&run->out.text, "iteration %d: %.3f ms\n", i,
                    (i > 25 && fake->runs <= *slow_runs ? 3 : 1) *
                        exp(0.01 * random_normal(fake->random)));
}

static Record *record_slowing_down(int slow_runs)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.1, 0);
    fake.adjust = print_iterations;
    fake.scenario = &slow_runs;
    return fake_measure(&fake, JOB_EXPLAIN, 1);
}

TEST(a_slowdown_that_recurs_becomes_a_question)
{
    g_autoptr(Record) record = record_slowing_down(G_MAXINT);
    assert_raised(record, QUESTION_PHASE, "0:time");
    g_autoptr(Report) report = report_of_questions(record);
    const Question *question = nth_question(report, QUESTION_PHASE, 0);
    g_assert_cmpstr(question->base_label, ==, "25");
    g_assert_cmpstr(question->other_label, ==, "26");
    g_assert_cmpint(question->other.scope, ==, SCOPE_PHASE);
    ASSERT_NEAR(exp(question->gap.estimate), 3, 0.1);

    g_autoptr(Record) once = record_slowing_down(1);
    assert_raised(once, QUESTION_PHASE, "");
}

TEST(each_step_of_a_bisection_is_a_question_and_so_is_the_whole)
{
    g_autoptr(Record) record = record_new(JOB_BISECT);
    Search *search = record_observe(record, &search_schema, NO_SUBJECT, "");
    text_set(&search->metric, "wall");
    text_set(&search->first, "v0");
    text_set(&search->last, "v9");
    search->effect = 0.3;
    for (int i = 1; i <= 2; i++) {
        Step *step = objects_add(search->steps, &step_schema);
        text_printf(&step->before, "v%d", 3 * i);
        text_printf(&step->after, "v%d", 3 * i + 1);
        step->effect = 0.1 * i;
    }
    g_autoptr(Report) report = report_of_questions(record);
    g_assert_cmpuint(report->questions->len, ==, 3);
    const Question *second = nth_question(report, QUESTION_HISTORY, 1),
                   *whole = nth_question(report, QUESTION_HISTORY, 2);
    g_assert_true(second->item == 1 && second->gap.estimate == 0.2);
    g_assert_cmpstr(second->base_label, ==, "v6");
    g_assert_cmpstr(second->other_label, ==, "v7");
    g_assert_true(whole->item == NO_STEP && whole->gap.estimate == 0.3);
    g_assert_cmpstr(whole->other_label, ==, "v9");
}

static char *go_results(const char *const *names, const double *nanoseconds)
{
    char *text = NULL;
    for (size_t i = 0; names[i]; i++)
        for (int repeat = 0; repeat < 10; repeat++)
            text_append(&text, "Benchmark%s 1000 %.2f ns/op\n", names[i],
                        nanoseconds[i] * (1 + 0.001 * (repeat * 7 % 5)));
    return text;
}

TEST(benchmarks_of_two_files_are_matched_by_name)
{
    g_autofree char *before =
                        go_results((const char *[]){"Parse", "Sort", NULL}, (double[]){100, 500}),
                    *after = go_results((const char *[]){"Sort", "Fresh", "Parse", NULL},
                                        (double[]){500, 900, 200});
    g_autoptr(Record) record = record_of_texts(before, after);
    assert_raised(record, QUESTION_CONTRAST, "0:ns/op>4:ns/op");
}

TEST(within_a_suite_only_kin_are_contrasted)
{
    g_autofree char *text =
        go_results((const char *[]){"Parse", "SumSerial", "SumParallel", "Write", NULL},
                   (double[]){100, 500, 900, 50});
    g_autoptr(Record) record = record_of_texts(text, NULL);
    assert_raised(record, QUESTION_CONTRAST, "1:ns/op>2:ns/op");
}

static bool wants_rounds(const Record *record)
{
    g_autoptr(GPtrArray) requests = objects_new();
    g_autoptr(Report) report = report_new(record);
    questions_raise(report, &(Asker){record, requests, NO_QUESTION, 1, NULL});
    FOR_EACH (const Request, request, requests)
        if (request->kind == &runs_schema && request->extends)
            return true;
    return false;
}

TEST(only_an_undecided_comparison_asks_for_more_rounds)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.5, 0.5);
    fake.noise = 0.2;
    g_autoptr(Record) undecided = fake_measure(&fake, JOB_EXPLAIN, 2);
    g_assert_true(wants_rounds(undecided));
    g_autoptr(Record) decided = record_of_figures(2, SUITE);
    g_assert_false(wants_rounds(decided));
}

static double chance_of_rounds(double noise)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.5, 0.5);
    fake.noise = noise;
    g_autoptr(Record) record = fake_measure(&fake, JOB_EXPLAIN, 2);
    g_autoptr(GPtrArray) requests = objects_new();
    g_autoptr(Report) report = report_new(record);
    questions_raise(report, &(Asker){record, requests, NO_QUESTION, 1, NULL});
    const Request *request = requests->pdata[0];
    g_assert_true(request->kind == &runs_schema);
    return ((const Interest *)request->interests->pdata[0])->chance;
}

TEST(rounds_come_before_audits_while_a_large_gap_could_hide)
{
    g_assert_cmpfloat(chance_of_rounds(0.3), ==, 1);
    g_assert_cmpfloat(chance_of_rounds(0.02), <, 0.01);
}
