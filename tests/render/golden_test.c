/* After a change that is meant, `make golden` writes these reports again. */
#include "model/json.h"
#include "render/render.h"
#include "support/findings.h"
#include "support/saved.h"

static char *golden(const char *name, const char *ending)
{
    g_autofree char *path = g_strconcat("tests/golden/", name, ending, NULL);
    return source_text(path);
}

/* Processors round the last digits of a logarithm differently. */
static void assert_alike(json_object *got, json_object *wanted, const char *where)
{
    json_type type = json_object_get_type(wanted);
    if (type == json_type_array && json_object_is_type(got, type) &&
        json_object_array_length(got) == json_object_array_length(wanted)) {
        for (size_t i = 0; i < json_object_array_length(got); i++) {
            g_autofree char *inner = g_strdup_printf("%s/%zu", where, i);
            assert_alike(json_object_array_get_idx(got, i), json_object_array_get_idx(wanted, i),
                         inner);
        }
    } else if (type == json_type_object && json_object_is_type(got, type) &&
               json_object_object_length(got) == json_object_object_length(wanted)) {
        json_object_object_foreach (wanted, name, value) {
            g_autofree char *inner = g_strdup_printf("%s/%s", where, name);
            assert_alike(json_object_object_get(got, name), value, inner);
        }
    } else if (!json_object_equal(got, wanted) &&
               !(type == json_type_double &&
                 G_APPROX_VALUE(json_object_get_double(got) / json_object_get_double(wanted), 1,
                                1e-6))) {
        g_error("%s is %.300s, not %.300s", where, json_object_to_json_string(got),
                json_object_to_json_string(wanted));
    }
}

TEST(saved_records_give_the_golden_reports)
{
    g_autoptr(GPtrArray) names = saved_names();
    FOR_EACH (const char, name, names) {
        g_autoptr(Record) record = saved_record(name);
        g_autoptr(Report) report = diagnose(record, NULL);
        g_autofree char *text = render_text(report, (Style){.width = 80}),
                        *wanted_text = golden(name, ".txt"), *json = render_json(report),
                        *wanted_json = golden(name, ".json");
        g_assert_cmpstr(text, ==, wanted_text);
        g_autoptr(json_object) got = json_tokener_parse(json);
        g_autoptr(json_object) wanted = json_tokener_parse(wanted_json);
        g_assert_nonnull(wanted);
        assert_alike(got, wanted, name);
    }
}
