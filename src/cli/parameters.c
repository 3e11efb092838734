#include "cli/parameters.h"

#include "model/record.h"

#include <math.h>
#include <string.h>

enum { MOST_COMBINATIONS = 10000 };

static GPtrArray *listed_values(const char *list)
{
    GPtrArray *values = texts_new();
    g_autoptr(GString) value = g_string_new("");
    for (const char *at = list;; at++) {
        if (*at == '\\' && (at[1] == ',' || at[1] == '\\')) {
            g_string_append_c(value, *++at);
        } else if (*at && *at != ',') {
            g_string_append_c(value, *at);
        } else {
            texts_add(values, "%s", value->str);
            g_string_truncate(value, 0);
            if (!*at)
                return values;
        }
    }
}

static bool read_decimal(const char *spelling, double *value, int *decimals, GError **error)
{
    g_autoptr(GString) bare = g_string_new(spelling);
    g_string_replace(bare, "_", "", 0);
    const char *text = bare->str;
    if (!g_regex_match_simple("^[-+]?(?=\\.?[0-9])[0-9]{0,15}(\\.[0-9]{0,9})?$", text, 0, 0))
        return FAIL_USAGE(error, "--parameter-scan takes plain numbers, not '%s'", spelling);
    const char *point = strchr(text, '.');
    *decimals = point ? (int)strlen(point + 1) : 0;
    *value = g_ascii_strtod(text, NULL);
    return true;
}

static bool scanned_values(const Arguments *arguments, GPtrArray *values, GError **error)
{
    const GPtrArray *words = arguments_texts(arguments, "parameter-scan");
    double first = 0, last = 0, step = 0;
    int first_decimals = 0, last_decimals = 0, decimals = 0;
    if (!read_decimal(words->pdata[1], &first, &first_decimals, error) ||
        !read_decimal(words->pdata[2], &last, &last_decimals, error) ||
        !read_decimal(arguments_text(arguments, "parameter-step-size"), &step, &decimals, error))
        return false;
    decimals = MAX(decimals, first_decimals);
    if (decimals + last_decimals > 0 && !arguments_given(arguments, "parameter-step-size"))
        return FAIL_USAGE(error, "a scan over decimals needs --parameter-step-size");
    if (step <= 0 || last < first)
        return FAIL_USAGE(error, "--parameter-scan needs MIN up to MAX, and a step above 0");
    texts_add(values, "%.*f", first_decimals, first == 0 ? 0 : first);
    int steps = (int)fmin(floor((last - first) / step + 1e-9), MOST_COMBINATIONS);
    for (int i = 1; i <= steps; i++) {
        double value = first + i * step;
        texts_add(values, "%.*f", decimals, fabs(value) < step * 1e-9 ? 0 : value);
    }
    return true;
}

static GPtrArray *combinations_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

static bool multiply(GPtrArray **combinations, const char *name, const GPtrArray *values,
                     GError **error)
{
    if (facts_get((*combinations)->pdata[0], name))
        return FAIL_USAGE(error, "the parameter '%s' is given twice", name);
    if ((double)(*combinations)->len * values->len > MOST_COMBINATIONS)
        return FAIL_USAGE(error, "the parameters give more than %d commands", MOST_COMBINATIONS);
    g_autoptr(GPtrArray) before = *combinations;
    *combinations = combinations_new();
    FOR_EACH (const char, value, values) {
        FOR_EACH (const GPtrArray, earlier, before) {
            GPtrArray *combination = objects_new();
            FOR_EACH (const Fact, fact, earlier)
                facts_set(combination, fact->name, fact->value);
            facts_set(combination, name, value);
            g_ptr_array_add(*combinations, combination);
        }
    }
    return true;
}

static bool add_scan(const Arguments *arguments, GPtrArray **combinations, GError **error)
{
    const GPtrArray *words = arguments_texts(arguments, "parameter-scan");
    if (words->len == 0)
        return !arguments_given(arguments, "parameter-step-size") ||
               FAIL_USAGE(error, "--parameter-step-size needs --parameter-scan");
    if (words->len > 3)
        return FAIL_USAGE(error, "--parameter-scan may be given once; add --parameter-list");
    g_autoptr(GPtrArray) values = texts_new();
    return scanned_values(arguments, values, error) &&
           multiply(combinations, words->pdata[0], values, error);
}

GPtrArray *parameter_combinations(const Arguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) combinations = combinations_new();
    g_ptr_array_add(combinations, objects_new());
    if (!add_scan(arguments, &combinations, error))
        return NULL;
    const GPtrArray *lists = arguments_texts(arguments, "parameter-list");
    for (guint i = 0; i < lists->len; i += 2) {
        g_autoptr(GPtrArray) values = listed_values(lists->pdata[i + 1]);
        if (!multiply(&combinations, lists->pdata[i], values, error))
            return NULL;
    }
    return g_steal_pointer(&combinations);
}

char *parameters_substitute(const char *text, const GPtrArray *parameters)
{
    GString *result = g_string_new("");
    for (const char *at = text; *at; at++) {
        const char *close = *at == '{' ? strchr(at, '}') : NULL;
        g_autofree char *name = close ? g_strndup(at + 1, (size_t)(close - at - 1)) : NULL;
        const char *value = name ? facts_get(parameters, name) : NULL;
        if (value) {
            g_string_append(result, value);
            at = close;
        } else {
            g_string_append_c(result, *at);
        }
    }
    return g_string_free(result, false);
}
