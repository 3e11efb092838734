/* Objects to and from JSON, by their schemas. */
#pragma once

#include "base/error.h"
#include "model/json.h"
#include "model/object.h"

/* Leaves out what a new object has anyway. The result borrows from `object`. */
json_object *object_to_json(const void *object);

/* Fills a new object. Members that the schema lacks are ignored. */
bool object_from_json(json_object *json, void *object, GError **error);
