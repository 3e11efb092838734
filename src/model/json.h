/* Small additions to json-c. */
#pragma once

#include "base/arrays.h"

#include <json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* null unless finite; otherwise the shortest digits that read back exactly. */
json_object *json_number(double value);
/* Any bytes: what is not UTF-8 is replaced. */
json_object *json_text(const char *text);
json_object *json_texts(const GPtrArray *texts);
/* Arrays for writing only, on one line. They borrow their argument, which keeps them small. */
json_object *json_numbers(const Numbers *numbers);
json_object *json_indexes(const Indexes *indexes);

/* Indented, with a final newline. */
char *json_to_text(json_object *json);
