#include "inquiry/compared.h"
#include "support/fake_figures.h"

static Record *record_printing(void)
{
    Record *record = record_of_commands(JOB_EXPLAIN, 1);
    static const char *const figures[][2] = {
        {"Map insert", "ms"}, {"map find", "us"}, {"flat", "ms"},      {"flat, sorted", "ms"},
        {"copy", "GB/s"},     {"fill time", "s"}, {"fill", "GFLOP/s"}, {"heap", "MB"}};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        series_add(record_subject(record, 0)->series, figures[i][0], figures[i][1])->origin =
            ORIGIN_PRINTED;
    return record;
}

static void assert_chosen(const char *list, const char *expected)
{
    g_autoptr(Record) record = record_printing();
    g_autoptr(GError) error = NULL;
    g_assert_true(choose_compared(record, list, &error) || error);
    g_assert_no_error(error);
    g_autofree char *chosen = texts_join(record->compared, "|");
    g_assert_cmpstr(chosen, ==, expected);
}

static void assert_refused(const char *list, const char *words)
{
    g_autoptr(Record) record = record_printing();
    g_autoptr(GError) error = NULL;
    g_assert_false(choose_compared(record, list, &error));
    g_assert_true(error_is(error, ERROR_USAGE));
    ASSERT_CONTAINS(error->message, words);
}

TEST(a_figure_is_named_in_any_case_or_by_a_part_that_only_it_has)
{
    assert_chosen(NULL, "");
    assert_chosen("flat,map insert", "flat|Map insert");
    assert_chosen("flat,Map::insert()", "flat|Map insert");
    assert_chosen("INSERT, find", "Map insert|map find");
    assert_chosen("flat, sorted,flat,find", "flat, sorted|flat|map find");
}

TEST(a_wrong_list_is_refused_with_the_names_that_would_do)
{
    assert_refused("flat,tree", "'tree' is not the name of one figure; ./a prints 'Map insert', ");
    assert_refused("map,flat", "'map' is not the name of one figure");
    assert_refused("flat,heap", "'heap' is not the name");
    assert_refused("flat,,find", "'' is not the name");
    assert_refused("flat,copy", "flat is in ms and copy in GB/s");
    assert_refused("copy,fill", "cannot be compared");
    assert_refused("flat", "two different figures");
    assert_refused("flat,FLAT", "two different figures");
    assert_refused("", "two different figures");
}

TEST(a_command_that_prints_nothing_is_refused_after_one_round)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.1, 0);
    g_autoptr(Record) record = record_of_commands(JOB_EXPLAIN, 1);
    g_autoptr(GError) error = NULL;
    Plan plan = usual_plan(1);
    plan.compared = "old,new";
    g_assert_false(measure(&fake.lab, &plan, record, &error));
    ASSERT_CONTAINS(error->message, "prints no time or rate, and --capture");
    g_assert_cmpint(fake.runs, ==, 1);
}
