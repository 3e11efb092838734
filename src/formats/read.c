#include "formats/read.h"

#include "model/record_file.h"

bool formats_read(const char *name, const char *bytes, size_t size, Record *record, GError **error)
{
    json_tokener *tokener = json_tokener_new();
    g_autoptr(json_object) json = json_tokener_parse_ex(tokener, bytes, (int)size);
    json_tokener_free(tokener);
    if (!json_is_record(json))
        return FAIL(error, "%s: not a benchwhy record", name);
    return record_from_json(json, record, error);
}
