#include "diagnosis/diagnose.h"
#include "model/observations/sweep.h"
#include "model/observations/trial.h"
#include "model/record_file.h"
#include "model/shown_metrics.h"
#include "rules/trials.h"
#include "support/fake_lab.h"
#include "support/saved.h"

static Record *load(const char *text, GError **error)
{
    g_autoptr(json_object) json = json_tokener_parse(text);
    g_autoptr(Record) record = record_new(JOB_READ);
    g_assert_nonnull(json);
    return record_from_json(json, record, error) ? g_steal_pointer(&record) : NULL;
}

TEST(saving_and_loading_changes_nothing)
{
    g_autoptr(GPtrArray) names = saved_names();
    FOR_EACH (const char, name, names) {
        g_autoptr(Record) record = saved_record(name);
        g_autofree char *text = record_to_text(record);
        g_autoptr(Record) again = load(text, NULL);
        g_autofree char *text_again = record_to_text(again);
        g_assert_true(g_str_equal(text, text_again));
    }
}

TEST(numbers_come_back_exactly)
{
    const double values[] = {0.1 + 0.2, 1e-300, -1.0 / 3, 9007199254740993.0, NAN};
    g_autoptr(Record) record = record_new(JOB_TIME);
    Series *series = series_add(record_add_subject(record, "a", "a")->series, "wall", "s");
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        numbers_add(&series->values, 1);
        numbers_add(&series->arrivals, values[i]);
    }
    g_autofree char *text = record_to_text(record);
    g_autoptr(Record) again = load(text, NULL);
    const double *back = record_series(again, 0, "wall")->arrivals.at;
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        g_assert_true(back[i] == values[i] || (isnan(back[i]) && isnan(values[i])));
}

/* Single quotes stand for double ones. */
static Record *load_members(int version, const char *members, GError **error)
{
    g_autofree char *text = g_strdup_printf("{'version': %d, 'record': {%s}}", version, members);
    return load(g_strdelimit(text, "'", '"'), error);
}

TEST(damage_is_refused_with_its_place)
{
    static const char *const cases[][2] = {
        {"'job': 'dance'", "job: unknown value dance"},
        {"'paired': 1", "paired: expected boolean, found int"},
        {"'margin': -1", "the parts of this record do not agree"},
        {"'warnings': 'x'", "warnings: expected array"},
        {"'subjects': [{'series': [{'values': [1, 'x']}]}]",
         "subjects: item 0: series: item 0: values: item 1: expected double"},
        {"'subjects': [{'series': [{'values': [1, 2], 'pairs': [0]}]}]", "series do not agree"},
        {"'observations': [{'kind': 'future'}]", "a newer benchwhy may read it"},
        {"'observations': [{'kind': 'runs', 'subject': 0}]", "record do not agree"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(load_members(RECORD_VERSION, cases[i][0], &error));
        ASSERT_CONTAINS(error->message, cases[i][1]);
    }
    g_autoptr(Record) newer = load_members(RECORD_VERSION, "'added_later': 1", NULL);
    g_assert_nonnull(newer);
}

TEST(a_version_1_key_loses_its_threshold)
{
#define ARMS "\\n0\\n\\n0\\n\\n0\\nheap\\n16\\n"
    g_autoptr(Record) record =
        load_members(1,
                     "'subjects': [{}], 'observations': [{'kind': 'trial', 'subject': 0, 'key': "
                     "'wall\\n0.03" ARMS
                     "'}], 'gaps': [{'kind': 'sweep', 'subject': 0, 'key': 'wall\\n0.2" ARMS "'}]",
                     NULL);
    g_autofree char *key =
        design_to_key(&(Design){"wall", "wall", as_it_is(0), {0, "heap", 16, ""}, NULL});
    g_assert_nonnull(record_find(record, &trial_schema, 0, key));
    g_assert_nonnull(record_find_gap(record, &sweep_schema, 0, key));
}

static bool is_experiment(const Schema *kind)
{
    return kind == &trial_schema || kind == &sweep_schema;
}

/* How many of the record's experiments the rules ask for, if those are taken away in turn. */
static int experiments_in_use(Record *record, int *count)
{
    int used = *count = 0;
    FOR_EACH (Observation, observation, record->observations) {
        if (!is_experiment(observation->schema))
            continue;
        g_autofree char *key = g_steal_pointer(&observation->key);
        text_set(&observation->key, "hidden");
        g_autoptr(GPtrArray) requests = objects_new();
        object_free(diagnose(record, requests));
        FOR_EACH (const Request, request, requests)
            used += request->kind == observation->schema && g_str_equal(request->key, key);
        text_set(&observation->key, key);
        ++*count;
    }
    return used;
}

TEST(a_version_1_records_experiments_are_found_at_any_margin)
{
    const double margins[] = {0.01, 0.05};
    for (size_t i = 0; i < G_N_ELEMENTS(margins); i++) {
        g_autoptr(Record) record = saved_record("1/layout");
        record->margin = margins[i];
        int count = 0, used = experiments_in_use(record, &count);
        g_assert_cmpint(count, >=, 3);
        g_assert_cmpint(used, ==, count);
    }
}

TEST(a_design_comes_back_from_its_key)
{
    g_autofree char *key = design_to_key(
        &(Design){"old", "new", {0, "code", EVERY_VALUE, "f(int, int)"}, as_it_is(1), NULL});
    g_auto(Design) design = design_from_key(key);
    g_assert_cmpstr(design.other_metric, ==, "new");
    g_assert_cmpstr(design.base.argument, ==, "f(int, int)");
    g_assert_true(design.base.value == EVERY_VALUE && design.other.subject == 1);
}

TEST(what_was_tried_is_not_asked_for_again)
{
    g_autoptr(Record) record = record_of_commands(JOB_EXPLAIN, 0);
    g_autoptr(GPtrArray) requests = objects_new();
    Asker asker = {record, requests, NO_QUESTION, 1, NULL};
    const void *known = record_observe(record, &trial_schema, 0, "");
    record_add_gap(record, &trial_schema, 1, "", "it crashed");
    for (int subject = 0; subject < 4; subject++)
        g_assert_true(ask(&asker, &trial_schema, subject, "") == (subject == 0 ? known : NULL));
    g_assert_cmpuint(requests->len, ==, 1);
    const Indexes *subjects = &((const Request *)requests->pdata[0])->subjects;
    g_assert_true(subjects->count == 2 && subjects->at[0] == 2 && subjects->at[1] == 3);
    g_assert_cmpstr(why_missing(record, &trial_schema, 1, ""), ==, "it crashed");
    record->interrupted = true;
    g_assert_cmpstr(why_missing(record, &trial_schema, 2, ""), ==, "interrupted first");
}

static void assert_metrics(const char *list, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) shown = shown_metrics_parse(list, &error);
    g_autofree char *words = g_strdup(error ? error->message : "");
    for (guint i = 0; shown && i < shown->len; i++)
        text_append(&words, "%s/%g ", g_array_index(shown, ShownMetric, i).metric,
                    g_array_index(shown, ShownMetric, i).scale);
    ASSERT_CONTAINS(words, expected);
}

TEST(metrics_are_listed_as_hyperfine_names_them)
{
    assert_metrics("default", "wall/1 memory/1 ");
    assert_metrics("time", "wall/1 cpu/1 user/1 system/1 ");
    assert_metrics("time_cpu:ms,instructions:B", "cpu/0.001 instructions/1e+09 ");
    assert_metrics("speed", "--metrics has no 'speed'");
    assert_metrics("", "--metrics has no ''");
    assert_metrics("time_cpu,time_cpu:ms", "names time_cpu twice");
    assert_metrics("time_cpu:MB", "not 'MB'");
}
