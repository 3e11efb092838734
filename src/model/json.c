#include "model/json.h"

#include <math.h>
#include <printbuf.h>
#include <string.h>

static const char *shortest_digits(double value, char digits[G_ASCII_DTOSTR_BUF_SIZE])
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(digits, G_ASCII_DTOSTR_BUF_SIZE, formats[i], value);
        if (g_ascii_strtod(digits, NULL) == value)
            break;
    }
    return digits;
}

json_object *json_number(double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return isfinite(value) ? json_object_new_double_s(value, shortest_digits(value, digits)) : NULL;
}

json_object *json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_object_new_string(valid);
}

json_object *json_texts(const GPtrArray *texts)
{
    json_object *array = json_object_new_array();
    FOR_EACH (const char, text, texts)
        json_object_array_add(array, json_text(text));
    return array;
}

static int append(struct printbuf *out, const char *text)
{
    return printbuf_memappend(out, text, (int)strlen(text));
}

static int write_numbers(json_object *json, struct printbuf *out, int level G_GNUC_UNUSED,
                         int flags G_GNUC_UNUSED)
{
    const Numbers *numbers = json_object_get_userdata(json);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    append(out, "[");
    for (size_t i = 0; i < numbers->count; i++) {
        append(out, i > 0 ? ", " : "");
        append(out, isfinite(numbers->at[i]) ? shortest_digits(numbers->at[i], digits) : "null");
    }
    return append(out, "]");
}

static int write_indexes(json_object *json, struct printbuf *out, int level G_GNUC_UNUSED,
                         int flags G_GNUC_UNUSED)
{
    const Indexes *indexes = json_object_get_userdata(json);
    append(out, "[");
    for (size_t i = 0; i < indexes->count; i++)
        sprintbuf(out, i > 0 ? ", %d" : "%d", indexes->at[i]);
    return append(out, "]");
}

static json_object *written_by(json_object_to_json_string_fn *write, const void *items)
{
    json_object *array = json_object_new_array_ext(1);
    json_object_set_serializer(array, write, (void *)items, NULL);
    return array;
}

json_object *json_numbers(const Numbers *numbers)
{
    return written_by(write_numbers, numbers);
}

json_object *json_indexes(const Indexes *indexes)
{
    return written_by(write_indexes, indexes);
}

char *json_to_text(json_object *json)
{
    int flags = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    return g_strconcat(json_object_to_json_string_ext(json, flags), "\n", NULL);
}
