#include "model/object_json.h"

#include "model/observation.h"

#include <math.h>

static json_object *list_to_json(const Field *field, const GPtrArray *objects)
{
    json_object *array = json_object_new_array();
    FOR_EACH (const void, object, objects) {
        json_object *json = object_to_json(object);
        if (!field->items)
            json_object_object_add(json, "kind", json_text(object_schema(object)->name));
        json_object_array_add(array, json);
    }
    return array;
}

/* NULL for a member that still has its first value. */
static json_object *member_to_json(const Field *field, const void *member)
{
    GPtrArray *const *list = member;
    switch (field->type) {
    case FIELD_FLAG:
        return *(const bool *)member ? json_object_new_boolean(true) : NULL;
    case FIELD_INTEGER:
        return json_object_new_int(*(const int *)member);
    case FIELD_NUMBER:
        return json_number(*(const double *)member);
    case FIELD_TEXT:
        return **(char *const *)member ? json_text(*(char *const *)member) : NULL;
    case FIELD_CHOICE:
        return json_text(field->choices[*(const int *)member]);
    case FIELD_NUMBERS:
        return ((const Numbers *)member)->count > 0 ? json_numbers(member) : NULL;
    case FIELD_INDEXES:
        return ((const Indexes *)member)->count > 0 ? json_indexes(member) : NULL;
    case FIELD_TEXTS:
        return (*list)->len > 0 ? json_texts(*list) : NULL;
    case FIELD_OBJECTS:
        return (*list)->len > 0 ? list_to_json(field, *list) : NULL;
    }
    return NULL;
}

json_object *object_to_json(const void *object)
{
    json_object *json = json_object_new_object();
    for (const Field *field = object_schema(object)->fields; field->name; field++) {
        json_object *value = member_to_json(field, object_member(object, field->offset));
        if (value)
            json_object_object_add(json, field->name, value);
    }
    return json;
}

static bool expect(json_object *json, json_type type, GError **error)
{
    bool whole_for_double = type == json_type_double && json_object_is_type(json, json_type_int);
    if (json_object_is_type(json, type) || whole_for_double)
        return true;
    return FAIL(error, "expected %s, found %s", json_type_to_name(type),
                json_type_to_name(json_object_get_type(json)));
}

static bool add_object(const Field *field, json_object *json, GPtrArray *objects, GError **error)
{
    const char *kind = json_object_get_string(json_object_object_get(json, "kind"));
    const Schema *schema = field->items ? field->items : observation_kind(kind ? kind : "");
    if (!schema)
        return FAIL(error, "unknown kind \"%s\"; a newer benchwhy may read it", kind ? kind : "");
    return object_from_json(json, objects_add(objects, schema), error);
}

static bool add_item(const Field *field, json_object *json, void *member, GError **error)
{
    switch (field->type) {
    case FIELD_NUMBERS:
        numbers_add(member, json ? json_object_get_double(json) : NAN);
        return !json || expect(json, json_type_double, error);
    case FIELD_INDEXES:
        indexes_add(member, json_object_get_int(json));
        return expect(json, json_type_int, error);
    case FIELD_TEXTS:
        texts_add(*(GPtrArray **)member, "%s", json ? json_object_get_string(json) : "");
        return expect(json, json_type_string, error);
    default:
        return add_object(field, json, *(GPtrArray **)member, error);
    }
}

static bool member_from_json(const Field *field, json_object *json, void *member, GError **error)
{
    switch (field->type) {
    case FIELD_FLAG:
        *(bool *)member = json_object_get_boolean(json);
        return expect(json, json_type_boolean, error);
    case FIELD_INTEGER:
        *(int *)member = json_object_get_int(json);
        return expect(json, json_type_int, error);
    case FIELD_NUMBER:
        *(double *)member = json_object_get_double(json);
        return expect(json, json_type_double, error);
    case FIELD_TEXT:
        text_set(member, json_object_get_string(json));
        return expect(json, json_type_string, error);
    case FIELD_CHOICE:
        *(int *)member = text_position(field->choices, json_object_get_string(json));
        return *(int *)member >= 0 || FAIL(error, "unknown value %s", json_object_get_string(json));
    default:
        if (!expect(json, json_type_array, error))
            return false;
        for (size_t i = 0; i < json_object_array_length(json); i++) {
            if (!add_item(field, json_object_array_get_idx(json, i), member, error)) {
                g_prefix_error(error, "item %zu: ", i);
                return false;
            }
        }
        return true;
    }
}

bool object_from_json(json_object *json, void *object, GError **error)
{
    const Schema *schema = object_schema(object);
    if (!expect(json, json_type_object, error))
        return false;
    for (const Field *field = schema->fields; field->name; field++) {
        json_object *value = json_object_object_get(json, field->name);
        if (value && !member_from_json(field, value, object_member(object, field->offset), error)) {
            g_prefix_error(error, "%s: ", field->name);
            return false;
        }
    }
    if (schema->is_sound && !schema->is_sound(object))
        return FAIL(error, "the parts of this %s do not agree", schema->name);
    return true;
}
