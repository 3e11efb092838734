#include "model/observations/search.h"
#include "support/fake_lab.h"
#include "support/findings.h"

/* The search saw a step of 1.5x; the record's own runs of the same two versions differ by `factor`.
 */
static void assert_step(double factor, double noise, Outcome outcome)
{
    g_auto(FakeLab) fake = fake_lab(1, 1, factor);
    fake.noise = noise;
    g_autoptr(Record) record = fake_measure(&fake, JOB_BISECT, 2);
    Search *search = record_observe(record, &search_schema, NO_SUBJECT, "");
    text_set(&search->metric, "wall");
    search->is_finished = true;
    Step *step = objects_add(search->steps, &step_schema);
    text_set(&step->before, record_subject(record, 0)->name);
    text_set(&step->after, record_subject(record, 1)->name);
    step->effect = step->low = step->high = log(1.5);
    g_autoptr(Report) report = diagnose(record, NULL);
    assert_outcome(report, "step", outcome);
    g_assert_cmpint(strstr(report->answer, "makes it") != NULL, ==,
                    outcome != OUTCOME_INCONCLUSIVE);
}

TEST(a_step_is_confirmed_only_if_the_table_bears_it_out)
{
    assert_step(1.5, 0.002, OUTCOME_CONFIRMED);
    assert_step(1.5, 1, OUTCOME_LIKELY);
    assert_step(1, 0.002, OUTCOME_INCONCLUSIVE);
    assert_step(1, 0.05, OUTCOME_INCONCLUSIVE);
    assert_step(0.7, 0.002, OUTCOME_INCONCLUSIVE);
}
