#include "diagnosis/diagnose.h"
#include "diagnosis/trust.h"
#include "model/observations/region.h"
#include "support/fake_figures.h"
#include "support/fake_report.h"

static const FakeFigure SOLVE[] = {{"solve", .ms = {50, 100}}, {0}};

static void assert_trust(Report *report, Trust trust, const char *doubt)
{
    judge_trust(report);
    g_assert_cmpstr(trust_names[report->trust], ==, trust_names[trust]);
    ASSERT_CONTAINS(report->doubt, doubt);
}

static void assert_doubt(const Record *record, const char *doubt)
{
    g_autoptr(Report) report = report_of_questions(record);
    assert_trust(report, *doubt ? TRUST_UNKNOWN : TRUST_SOUND, doubt);
}

TEST(a_figure_is_sound_only_if_every_check_on_it_passed)
{
    static const struct {
        Outcome outcome;
        Trust trust;
        const char *doubt;
    } checks[] = {{OUTCOME_RULED_OUT, TRUST_SOUND, ""},
                  {OUTCOME_INCONCLUSIVE, TRUST_UNKNOWN, "its reason"},
                  {OUTCOME_NOT_CHECKED, TRUST_UNKNOWN, "its reason"}};
    g_autoptr(Record) record = record_of_figures(1, SOLVE);
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++) {
        g_autoptr(Report) report = report_of_questions(record);
        const Question *audit = nth_question(report, QUESTION_AUDIT, 0);
        give_aside(report, audit, "too-short", OUTCOME_RULED_OUT, "it is long");
        give_aside(report, audit, "dead-code", checks[i].outcome, "its reason");
        assert_trust(report, checks[i].trust, checks[i].doubt);
    }
}

TEST(a_likely_flaw_is_enough_even_after_an_interruption)
{
    g_autoptr(Record) record = record_of_figures(1, SOLVE);
    record->interrupted = true;
    g_autoptr(Report) report = report_of_questions(record);
    assert_trust(report, TRUST_UNKNOWN, "interrupted");
    give_cause(report, nth_question(report, QUESTION_AUDIT, 0), "dead-code", RANK_ROOT,
               proof_of(BASIS_OBSERVATION, 1));
    assert_trust(report, TRUST_FLAWED, "");
}

TEST(a_noisy_machine_is_a_doubt_and_no_flaw)
{
    g_autoptr(Record) record = record_of_figures(1, SOLVE);
    g_autoptr(Report) report = report_of_questions(record);
    give_cause(report, NULL, "noisy-machine", RANK_CONTEXT, proof_of(BASIS_COUNT, NAN));
    assert_trust(report, TRUST_UNKNOWN, "noisy-machine");
}

TEST(a_difference_is_sound_once_explained_unless_its_cause_is_an_artefact)
{
    g_autoptr(Record) record = record_of_figures(2, SOLVE);
    g_autoptr(Report) report = report_of_questions(record);
    Question *contrast = nth_question(report, QUESTION_CONTRAST, 0);
    assert_trust(report, TRUST_UNKNOWN, "no confirmed cause");
    give_cause(report, contrast, "more-work", RANK_CAUSE, proof_of(BASIS_COUNT, 0.6));
    contrast->explained = 0.6;
    assert_trust(report, TRUST_SOUND, "");
    give_cause(report, contrast, "code-placement", RANK_CAUSE, proof_of(BASIS_EXPERIMENT, 0.4));
    assert_trust(report, TRUST_FLAWED, "");
}

TEST(an_undecided_comparison_is_never_sound)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.5, 0.5);
    fake.noise = 0.2;
    g_autoptr(Record) record = fake_measure(&fake, JOB_EXPLAIN, 2);
    assert_doubt(record, "undecided");
}

TEST(timing_alone_or_a_file_is_never_sound)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.1, 0);
    g_autoptr(Record) timed = fake_measure(&fake, JOB_TIME, 1);
    assert_doubt(timed, "only benchwhy explain");
    g_autoptr(Record) file = record_of_texts("10.1 ms\n10.2 ms\n10.0 ms\n10.1 ms\n", NULL);
    assert_doubt(file, "only benchwhy explain");
}

TEST(no_result_is_not_sound)
{
    g_autoptr(Record) record = record_of_commands(JOB_EXPLAIN, 1);
    assert_doubt(record, "no result");
}

TEST(a_record_without_probes_is_not_sound)
{
    g_autoptr(Record) record = record_of_figures(1, SOLVE);
    g_autoptr(Report) report = diagnose(record, NULL);
    g_assert_cmpint(report->trust, ==, TRUST_UNKNOWN);
    ASSERT_CONTAINS(report->answer, "Whether that can be trusted is not known: ");
    ASSERT_LACKS(report->answer, "sound");
}

static Span *give_span(Record *record)
{
    Region *region = record_observe(record, &region_schema, 0, "");
    Span *span = objects_add(region->spans, &span_schema);
    text_set(&span->metric, "solve");
    numbers_add(&span->seconds, 0.05);
    numbers_add(&span->cpu, 0.05);
    numbers_add(&span->clock_reads, 0);
    numbers_add(&span->first_excess, 1.1);
    return span;
}

TEST(a_warning_sign_between_the_timers_is_a_doubt)
{
    g_autoptr(Record) record = record_of_figures(1, SOLVE);
    Span *span = give_span(record);
    span->is_processor_time = true;
    assert_doubt(record, "");
    span->cpu.at[0] = 0.2;
    assert_doubt(record, "processor time, which is 4.00x the elapsed time");
    span->is_processor_time = false;
    assert_doubt(record, "");
    span->first_excess.at[0] = 8;
    assert_doubt(record, "first repetition takes 8.00x as long");
    span->clock_reads.at[0] = 1e6;
    assert_doubt(record, "reading the clock");
}

TEST(touching_more_pages_than_are_held_is_a_doubt)
{
    g_autoptr(Record) record = record_of_figures(1, SOLVE);
    const Numbers *faults = &record_series(record, 0, "minor-faults")->values,
                  *memory = &record_series(record, 0, "memory")->values;
    for (size_t i = 0; i < faults->count; i++)
        faults->at[i] = 65536;
    assert_doubt(record, "never written");
    for (size_t i = 0; i < memory->count; i++)
        memory->at[i] = 65536 * 4096.0;
    assert_doubt(record, "");
}
