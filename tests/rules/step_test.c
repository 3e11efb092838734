#include "model/observations/search.h"
#include "support/findings.h"
#include "support/observations.h"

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

static Search *search_in(const Record *record)
{
    return record_find(record, &search_schema, NO_SUBJECT, "");
}

/* A finished search of five versions, whose ends are the same to within 2%. */
static Record *searched(void)
{
    Record *record = record_of_commands(JOB_BISECT, 2);
    Search *search = record_observe(record, &search_schema, NO_SUBJECT, "");
    text_set(&search->metric, "wall");
    text_set(&search->first, "v0");
    text_set(&search->last, "v4");
    search->is_finished = true;
    search->effect = 0;
    search->low = -log(1.02);
    search->high = log(1.02);
    for (int place = 0; place < 5; place++) {
        Point *point = objects_add(search->points, &point_schema);
        text_printf(&point->label, "v%d", place);
        point->place = place;
        point->level = 0;
    }
    return record;
}

static Step *add_step(const Record *record, int to, double factor)
{
    Step *step = objects_add(search_in(record)->steps, &step_schema);
    text_printf(&step->before, "v%d", to - 1);
    text_printf(&step->after, "v%d", to);
    step->effect = step->low = step->high = log(factor);
    return step;
}

TEST(no_step_is_ruled_out_only_by_a_finished_and_precise_search)
{
    g_autoptr(Record) record = searched();
    assert_rule_says(record, "step", OUTCOME_RULED_OUT, "the ends differ by 2.0% at most");
    search_in(record)->high = log(1.5);
    assert_rule_says(record, "step", OUTCOME_INCONCLUSIVE, "a larger --budget");
    search_in(record)->is_finished = false;
    assert_rule_says(record, "step", OUTCOME_INCONCLUSIVE, "cut short");
}

TEST(the_files_of_a_step_tell_flags_from_code)
{
    g_autoptr(Record) record = searched();
    Step *step = add_step(record, 2, 1.5);
    texts_add(step->files, "README.md");
    texts_add(step->files, "src/CMakeLists.txt");
    assert_rule_says(record, "step", OUTCOME_CONFIRMED, "flags and not code");
    texts_add(step->files, "src/lex.c");
    assert_rule_says(record, "step", OUTCOME_CONFIRMED, "both the source and how it is built");
    g_ptr_array_remove_index(step->files, 1);
    assert_rule_says(record, "step", OUTCOME_CONFIRMED, "code and not flags");
}

TEST(versions_that_did_not_build_widen_the_step)
{
    g_autoptr(Record) record = searched();
    text_set(&((Point *)search_in(record)->points->pdata[2])->failure, "make failed");
    Step *step = add_step(record, 3, 1.5);
    text_set(&step->before, "v1");
    step->hidden = 1;
    assert_rule_says(record, "step", OUTCOME_CONFIRMED, "one of the 2 versions after v1, up to v3");
    assert_rule_says(record, "step", OUTCOME_CONFIRMED, "at v2, make failed");
}

TEST(the_largest_of_several_steps_leads)
{
    g_autoptr(Record) record = searched();
    add_step(record, 1, 2);
    add_step(record, 3, 1.0 / 8);
    assert_rule_says(record, "step", OUTCOME_CONFIRMED, "v3 makes it 8.00x faster");
    assert_rule_says(record, "step", OUTCOME_CONFIRMED, "75% of all the change found");
}

TEST(a_gradual_change_is_drift_and_no_step)
{
    g_autoptr(Record) record = searched();
    search_in(record)->is_gradual = true;
    search_in(record)->effect = log(1.4);
    assert_rule_says(record, "drift", OUTCOME_CONFIRMED, "together make it 1.40x slower");
    assert_rule_silent(record, "step");
}

#define HISTORY "version,ms\nv1.0,100.1\nv1.1,101.2\nv1.2,100.4\nv1.3,100.9\nv1.4,100.2\n"

TEST(the_newest_version_can_be_a_step_on_its_own)
{
    g_autoptr(Record) slower = record_of_texts(HISTORY "v1.5,150.3\n", NULL);
    assert_rule_says(slower, "step", OUTCOME_LIKELY, "it rests on one value");
    g_autoptr(Record) level = record_of_texts(HISTORY "v1.5,103.3\n", NULL);
    assert_rule_says(level, "step", OUTCOME_RULED_OUT, "no step of");
    g_autoptr(Record) few = record_of_texts("version,ms\nv1.0,100.1\nv1.1,101.2\n", NULL);
    assert_rule_finds_nothing(few, "step");
}
