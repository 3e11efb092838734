#include "model/record_file.h"

#include "model/migration.h"

static const char FORMAT[] = "benchwhy-record";

char *record_to_text(const Record *record)
{
    g_autoptr(json_object) file = json_object_new_object();
    json_object_object_add(file, "format", json_text(FORMAT));
    json_object_object_add(file, "version", json_object_new_int(RECORD_VERSION));
    json_object_object_add(file, "record", object_to_json(record));
    return json_to_text(file);
}

bool json_is_record(json_object *json)
{
    return g_strcmp0(json_object_get_string(json_object_object_get(json, "format")), FORMAT) == 0;
}

bool record_from_json(json_object *json, Record *record, GError **error)
{
    int version = json_object_get_int(json_object_object_get(json, "version"));
    if (version > RECORD_VERSION)
        return FAIL(error,
                    "this record has version %d, and this benchwhy reads up to %d; upgrade it",
                    version, RECORD_VERSION);
    if (version < 1)
        return FAIL(error, "damaged record: it has no version");
    if (!object_from_json(json_object_object_get(json, "record"), record, error)) {
        g_prefix_error(error, "damaged record: ");
        return false;
    }
    record_migrate(record, version);
    return true;
}

json_object *facts_to_json(const GPtrArray *facts)
{
    json_object *json = json_object_new_object();
    FOR_EACH (const Fact, fact, facts) {
        g_autofree char *name = g_utf8_make_valid(fact->name, -1);
        json_object_object_add(json, name, json_text(fact->value));
    }
    return json;
}
