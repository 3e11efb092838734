/* The saved form of a Record; docs/records.md describes it. */
#pragma once

#include "model/object_json.h"
#include "model/record.h"

char *record_to_text(const Record *record);

bool json_is_record(json_object *json);
/* Fills a new record. */
bool record_from_json(json_object *json, Record *record, GError **error);

/* An object with a member for each Fact. */
json_object *facts_to_json(const GPtrArray *facts);
