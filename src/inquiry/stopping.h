/* When there are enough runs. */
#pragma once

#include "model/record.h"

/* Whether more rounds would no longer change the answer about subjects [first, first + count). */
bool is_sure(const Record *record, int first, int count, bool wants_size);
