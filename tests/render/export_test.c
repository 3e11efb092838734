#include "model/json.h"
#include "model/shown_metrics.h"
#include "render/export.h"
#include "render/markup.h"
#include "render/render.h"
#include "support/fake_lab.h"
#include "support/fake_report.h"

static void give_values(Subject *subject, const char *metric, const char *unit, double middle,
                        double step)
{
    Series *series = series_add(subject->series, metric, unit);
    for (int i = -1; i <= 1; i++)
        numbers_add(&series->values, middle + i * step);
}

/* ./a takes 200 ms and ./b 100, each give or take 10. */
static Record *record_to_export(void)
{
    Record *record = record_of_commands(JOB_TIME, 2);
    record->paired = false;
    FOR_EACH (Subject, subject, record->subjects) {
        give_values(subject, "wall", "s", subject_index ? 0.1 : 0.2, 0.01);
        give_values(subject, "user", "s", 0.05, 0);
        give_values(subject, "system", "s", 0.025, 0);
        give_values(subject, "memory", "B", (subject_index + 1) << 20, 0);
        give_values(subject, "exit-status", "", 0, 0);
    }
    return record;
}

static void assert_export(Exporter *export, const Record *record, ExportStyle style,
                          const char *part)
{
    g_autofree char *text = export(record, &style);
    ASSERT_CONTAINS(text, part);
}

TEST(tables_are_relative_to_the_fastest_or_to_the_reference)
{
    g_autoptr(Record) record = record_to_export();
    assert_export(export_markdown, record, (ExportStyle){0},
                  "| Command | Mean [ms] | Min [ms] | Max [ms] | Relative |\n"
                  "|:---|---:|---:|---:|---:|\n"
                  "| `./a` | 200.0 ± 10.0 | 190.0 | 210.0 | 2.00 ± 0.22 |\n"
                  "| `./b` | 100.0 ± 10.0 | 90.0 | 110.0 | 1.00 |\n");
    assert_export(export_markdown, record, (ExportStyle){"s", true, true},
                  "| `./b` | 0.100 ± 0.010 | 0.090 | 0.110 | 0.50 ± 0.06 |\n"
                  "| `./a` | 0.200 ± 0.010 | 0.190 | 0.210 | 1.00 |\n");
    assert_export(export_orgmode, record, (ExportStyle){0},
                  "| =./b=  |  100.0 ± 10.0  |  90.0  |  110.0  |  1.00 |\n");
    assert_export(export_asciidoc, record, (ExportStyle){0},
                  "\n| `./b` \n| 100.0 ± 10.0 \n| 90.0 \n| 110.0 \n| 1.00 \n|===\n");
}

TEST(a_failed_command_has_no_figures_and_is_not_the_fastest)
{
    g_autoptr(Record) record = record_to_export();
    text_set(&record_subject(record, 1)->failure, "it crashed");
    assert_export(export_markdown, record, (ExportStyle){.by_time = true},
                  "| 210.0 | 1.00 |\n| `./b` | - | - | - | - |\n");
    assert_export(export_csv, record, (ExportStyle){0}, "\n./b,,,,,,,\n");
    assert_export(export_json, record, (ExportStyle){0}, "\"it crashed\"");
}

TEST(csv_has_hyperfines_columns_and_no_formulas)
{
    g_autoptr(Record) record = record_to_export();
    Subject *second = record_subject(record, 1);
    text_set(&second->name, "=SUM(1,\"2\")");
    facts_set(second->parameters, "size", "-5");
    facts_set(second->parameters, "mode", "@fast");
    assert_export(export_csv, record, (ExportStyle){0},
                  "command,mean,stddev,median,user,system,min,max,parameter_mode,parameter_size\n"
                  "./a,0.200000000,0.010000000,0.200000000,0.050000000,0.025000000,0.190000000,"
                  "0.210000000,,\n\"'=SUM(1,\"\"2\"\")\",0.1");
    assert_export(export_csv, record, (ExportStyle){0}, ",'@fast,-5\n");
}

TEST(json_has_hyperfines_members)
{
    g_autoptr(Record) record = record_to_export();
    facts_set(record_subject(record, 1)->parameters, "size", "8");
    g_autofree char *text = export_json(record, &(ExportStyle){0});
    g_autoptr(json_object) json = json_tokener_parse(text);
    static const char *const expected[][2] = {
        {"command", "./b"},    {"median", "0.1"},
        {"times/1", "0.1"},    {"memory_usage_byte/2", "2097152"},
        {"exit_codes/2", "0"}, {"parameters/size", "8"}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        json_object *value = NULL;
        json_pointer_getf(json, &value, "/results/1/%s", expected[i][0]);
        g_assert_cmpstr(json_object_get_string(value), ==, expected[i][1]);
    }
}

TEST(the_metrics_and_units_that_were_asked_for_are_shown)
{
    g_autoptr(Record) record = record_to_export();
    facts_set(record->facts, FACT_METRICS, "memory_peak_resident:KiB,time_user,instructions");
    assert_export(export_markdown, record, (ExportStyle){0}, "| Mean memory [KiB] |");
    assert_export(export_csv, record, (ExportStyle){0}, ",KiB,2048,0,2048,2048,2048,s,0.05,");
    g_autoptr(Report) report = report_of_questions(record);
    g_autofree char *text = render_text(report, (Style){.width = 80, .time_unit = "us"});
    ASSERT_CONTAINS(text, "2,048 KiB  50,000 us");
    ASSERT_LACKS(text, "instructions");
}

static void assert_marked(char *(*mark)(const char *), const char *text, const char *expected)
{
    g_autofree char *marked = mark(text);
    g_assert_cmpstr(marked, ==, expected);
}

TEST(a_command_cannot_break_out_of_its_cell)
{
    assert_marked(markdown_code, "a | b\nc", "`a \\| b\\nc`");
    assert_marked(markdown_code, "echo `date`", "`` echo `date` ``");
    assert_marked(asciidoc_code, "a | b", "`a \\| b`");
    assert_marked(asciidoc_code, "ls *[ab]", "`pass:c[ls *[ab\\]]`");
    assert_marked(orgmode_code, "n=1 | wc", "~n=1~ \\vert{} =wc=");
    assert_marked(markdown_text, "_a_ snake_case @you", "\\_a\\_ snake_case \\@you");
}
