#pragma once

#include "model/record.h"

/* Brings a record that was loaded from that version of the format up to date. */
void record_migrate(Record *record, int version);
