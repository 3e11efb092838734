#include "support/fake_report.h"

#include "diagnosis/outcome.h"
#include "questions/questions.h"

Report *report_of_questions(const Record *record)
{
    g_autoptr(GPtrArray) requests = objects_new();
    Report *report = report_new(record);
    for (int id = 0; id < record_subject_count(record); id++)
        indexes_add(&report->listed, id);
    questions_raise(report, &(Asker){record, requests, NO_QUESTION, 1, NULL});
    return report;
}

Question *nth_question(const Report *report, QuestionKind kind, int nth)
{
    FOR_EACH (Question, question, report->questions)
        if (question->kind == kind && nth-- == 0)
            return question;
    g_error("too few questions of the kind %s", question_kind_names[kind]);
}

static Finding *give_finding(Report *report, const Question *question, const char *rule,
                             Stance stance, Proof proof)
{
    Finding *finding = report_add_finding(report, rule, stance);
    finding->proof = proof;
    finding->rank = RANK_CAUSE;
    if (question) {
        finding->question = question->id;
        finding->subject = question->other.subject;
        text_set(&finding->metric, question->other.metric);
    }
    outcome_decide(finding);
    return finding;
}

Finding *give_cause(Report *report, const Question *question, const char *rule, Rank rank,
                    Proof proof)
{
    Finding *finding = give_finding(report, question, rule, STANCE_FOR, proof);
    finding->rank = rank;
    text_printf(&finding->headline, "it shows %s", rule);
    return finding;
}

Finding *give_aside(Report *report, const Question *question, const char *rule, Outcome outcome,
                    const char *reason)
{
    Proof bound = {BASIS_EXPERIMENT, {NAN, 0, outcome == OUTCOME_RULED_OUT ? 0.1 : 1}};
    Finding *finding =
        give_finding(report, question, rule,
                     outcome == OUTCOME_NOT_CHECKED ? STANCE_UNTESTED : STANCE_AGAINST, bound);
    text_set(&finding->headline, reason);
    return finding;
}
