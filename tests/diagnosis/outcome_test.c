/* Outcomes, the share that is explained, the order of findings, and the worth of requests. */
#include "diagnosis/outcome.h"
#include "diagnosis/ranking.h"
#include "diagnosis/worth.h"
#include "model/observations/trial.h"
#include "rules/rule.h"
#include "support/fake_figures.h"
#include "support/fake_report.h"

static Outcome outcome_from(Stance stance, Basis basis, Interval explained)
{
    g_autoptr(Report) report = report_new(NULL);
    Finding *finding = report_add_finding(report, "rule", stance);
    finding->proof = (Proof){basis, explained};
    outcome_decide(finding);
    return finding->outcome;
}

TEST(only_an_experiment_or_a_count_confirms)
{
    Interval most = {0.9, 0.8, 1};
    g_assert_cmpint(outcome_from(STANCE_FOR, BASIS_EXPERIMENT, most), ==, OUTCOME_CONFIRMED);
    g_assert_cmpint(outcome_from(STANCE_FOR, BASIS_COUNT, most), ==, OUTCOME_CONFIRMED);
    g_assert_cmpint(outcome_from(STANCE_FOR, BASIS_OBSERVATION, most), ==, OUTCOME_LIKELY);
    g_assert_cmpint(outcome_from(STANCE_FOR, BASIS_MODEL, most), ==, OUTCOME_LIKELY);
    g_assert_cmpint(outcome_from(STANCE_UNDECIDED, BASIS_COUNT, most), ==, OUTCOME_INCONCLUSIVE);
    g_assert_cmpint(outcome_from(STANCE_UNTESTED, BASIS_COUNT, most), ==, OUTCOME_NOT_CHECKED);
}

TEST(an_effect_that_may_be_nothing_is_not_confirmed)
{
    g_assert_cmpint(outcome_from(STANCE_FOR, BASIS_EXPERIMENT, (Interval){0.9, -0.1, 2}), ==,
                    OUTCOME_LIKELY);
    g_assert_cmpint(outcome_from(STANCE_FOR, BASIS_EXPERIMENT, (Interval){0.9, -INFINITY, 2}), ==,
                    OUTCOME_LIKELY);
    /* A crash is no matter of degree. */
    g_assert_cmpint(outcome_from(STANCE_FOR, BASIS_COUNT, (Interval){NAN, NAN, NAN}), ==,
                    OUTCOME_CONFIRMED);
}

TEST(only_a_tight_bound_rules_out)
{
    const double loose[] = {0.5, INFINITY, NAN};
    g_assert_cmpint(outcome_from(STANCE_AGAINST, BASIS_EXPERIMENT, (Interval){NAN, 0, 0.3}), ==,
                    OUTCOME_RULED_OUT);
    for (size_t i = 0; i < G_N_ELEMENTS(loose); i++)
        g_assert_cmpint(outcome_from(STANCE_AGAINST, BASIS_COUNT, (Interval){NAN, 0, loose[i]}), ==,
                        OUTCOME_INCONCLUSIVE);
}

/* Two contrasts: the first has a weight of 1, and the second of a half. */
typedef struct {
    Record *record;
    Report *report;
    Question *large, *small;
} Suite;

static Suite suite_new(void)
{
    Suite suite = {.record = record_of_figures(
                       2, (FakeFigure[]){{"parse", .ms = {4, 64}}, {"sort", .ms = {4, 8}}, {0}})};
    suite.report = report_of_questions(suite.record);
    suite.large = nth_question(suite.report, QUESTION_CONTRAST, 0);
    suite.small = nth_question(suite.report, QUESTION_CONTRAST, 1);
    return suite;
}

static void suite_clear(Suite *suite)
{
    object_free(suite->report);
    object_free(suite->record);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suite, suite_clear)

static Proof counted(double share)
{
    return proof_of(BASIS_COUNT, share);
}

static double explained_of(const Suite *suite)
{
    return explained_by_causes(suite->report, suite->large->id, RANK_CAUSE, NULL);
}

TEST(confirmed_causes_of_the_question_add_up_to_at_most_all)
{
    g_auto(Suite) suite = suite_new();
    Report *report = suite.report;
    give_cause(report, suite.large, "guess", RANK_CAUSE, proof_of(BASIS_MODEL, 0.9));
    give_cause(report, suite.large, "symptom", RANK_SYMPTOM, counted(0.9));
    give_cause(report, suite.small, "elsewhere", RANK_CAUSE, counted(0.9));
    give_cause(report, suite.large, "no-degree", RANK_CAUSE, counted(NAN));
    g_assert_cmpfloat(explained_of(&suite), ==, 0);

    give_cause(report, suite.large, "one", RANK_CAUSE, counted(0.25));
    give_cause(report, suite.large, "two", RANK_CAUSE, counted(0.5));
    g_assert_cmpfloat(explained_of(&suite), ==, 0.75);
    g_assert_cmpfloat(explained_by_causes(report, suite.large->id, RANK_CAUSE, "two"), ==, 0.25);
    g_assert_cmpfloat(explained_by_causes(report, suite.large->id, RANK_ROOT, NULL), ==, 0);
    give_cause(report, suite.large, "three", RANK_CAUSE, counted(0.5));
    g_assert_cmpfloat(explained_of(&suite), ==, 1);
}

TEST(a_root_does_not_add_to_the_causes_that_it_acts_through)
{
    g_auto(Suite) suite = suite_new();
    give_cause(suite.report, suite.large, "more-work", RANK_CAUSE, counted(0.5));
    give_cause(suite.report, suite.large, "build-flags", RANK_ROOT, counted(0.6));
    g_assert_cmpfloat(explained_of(&suite), ==, 0.6);
}

static void assert_ranked(Report *report, const char *expected)
{
    rank_findings(report);
    g_autoptr(GPtrArray) rules = texts_new();
    FOR_EACH (const Finding, finding, report->findings)
        texts_add(rules, "%s", finding->rule);
    g_autofree char *order = texts_join(rules, " ");
    g_assert_cmpstr(order, ==, expected);
}

TEST(causes_come_before_symptoms_and_those_before_what_was_not_found)
{
    g_auto(Suite) suite = suite_new();
    give_aside(suite.report, suite.large, "unchecked", OUTCOME_NOT_CHECKED, "");
    give_aside(suite.report, suite.large, "excluded", OUTCOME_RULED_OUT, "");
    give_aside(suite.report, suite.large, "open", OUTCOME_INCONCLUSIVE, "");
    give_cause(suite.report, NULL, "context", RANK_CONTEXT, counted(1));
    give_cause(suite.report, suite.large, "symptom", RANK_SYMPTOM, counted(1));
    give_cause(suite.report, suite.large, "cause", RANK_CAUSE, proof_of(BASIS_MODEL, 0.4));
    give_cause(suite.report, suite.large, "root", RANK_ROOT, counted(0.4));
    give_cause(suite.report, NULL, "invalid", RANK_INVALID, counted(NAN));
    assert_ranked(suite.report, "invalid root cause symptom context open excluded unchecked");
}

TEST(within_a_rank_size_proof_and_the_questions_weight_decide)
{
    g_auto(Suite) suite = suite_new();
    give_cause(suite.report, suite.large, "slight", RANK_CAUSE, counted(0.1));
    give_cause(suite.report, suite.small, "of-the-lesser", RANK_CAUSE, counted(0.8));
    give_cause(suite.report, suite.large, "likely", RANK_CAUSE, proof_of(BASIS_MODEL, 0.9));
    give_cause(suite.report, suite.large, "confirmed", RANK_CAUSE, counted(0.7));
    assert_ranked(suite.report, "confirmed likely of-the-lesser slight");
}

TEST(a_rule_is_not_both_found_and_ruled_out_for_one_question)
{
    g_auto(Suite) suite = suite_new();
    give_aside(suite.report, suite.large, "gc", OUTCOME_RULED_OUT, "here");
    give_aside(suite.report, suite.small, "gc", OUTCOME_RULED_OUT, "there");
    give_aside(suite.report, suite.small, "gc", OUTCOME_RULED_OUT, "there again");
    give_cause(suite.report, suite.large, "gc", RANK_CAUSE, counted(1));
    give_cause(suite.report, suite.large, "gc", RANK_CAUSE, counted(1));
    assert_ranked(suite.report, "gc gc");
    g_assert_cmpstr(((const Finding *)suite.report->findings->pdata[1])->headline, ==, "there");
}

static void want(const Suite *suite, GPtrArray *requests, const Question *question,
                 const char *rule, double chance)
{
    Asker asker = {suite->record, requests, question->id, chance, rule_named(rule)};
    g_assert_null(ask(&asker, &trial_schema, 1, "key"));
}

static double worth_after_weighing(const Suite *suite, GPtrArray *requests)
{
    weigh_requests(suite->report, requests);
    return requests->len > 0 ? ((const Request *)requests->pdata[0])->worth : 0;
}

TEST(worth_is_the_best_reason_within_a_question_and_the_sum_over_questions)
{
    g_auto(Suite) suite = suite_new();
    g_autoptr(GPtrArray) requests = objects_new();
    want(&suite, requests, suite.large, "denormals", 0.2);
    want(&suite, requests, suite.large, "allocator", 0.6);
    want(&suite, requests, suite.large, "hash-seed", 0.3);
    ASSERT_NEAR(worth_after_weighing(&suite, requests), 0.6, 1e-9);
    want(&suite, requests, suite.small, "denormals", 0.4);
    ASSERT_NEAR(worth_after_weighing(&suite, requests), 0.6 + 0.4 * 0.5, 0.01);
    g_assert_cmpuint(requests->len, ==, 1);
}

TEST(a_suspect_is_worth_what_other_causes_leave_and_is_dropped_when_that_is_little)
{
    g_auto(Suite) suite = suite_new();
    g_autoptr(GPtrArray) requests = objects_new();
    want(&suite, requests, suite.large, "denormals", 1);
    give_aside(suite.report, suite.large, "denormals", OUTCOME_NOT_CHECKED, "");
    give_aside(suite.report, suite.large, "dead-code", OUTCOME_NOT_CHECKED, "");
    give_cause(suite.report, suite.large, "gc", RANK_CAUSE, counted(0.4));
    ASSERT_NEAR(worth_after_weighing(&suite, requests), 0.6, 1e-9);
    assert_ranked(suite.report, "gc denormals dead-code");

    give_cause(suite.report, suite.large, "waiting", RANK_CAUSE, counted(0.5));
    g_assert_cmpfloat(worth_after_weighing(&suite, requests), ==, 0);
    g_assert_cmpuint(requests->len, ==, 0);
    assert_ranked(suite.report, "waiting gc dead-code");
}

TEST(a_root_is_still_sought_behind_a_confirmed_cause)
{
    g_auto(Suite) suite = suite_new();
    g_autoptr(GPtrArray) requests = objects_new();
    want(&suite, requests, suite.large, "allocator", 1);
    give_cause(suite.report, suite.large, "page-faults", RANK_CAUSE, counted(1));
    g_assert_cmpfloat(worth_after_weighing(&suite, requests), ==, 1);
}
