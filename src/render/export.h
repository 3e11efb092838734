/* Wall times in the shapes that hyperfine exports, for the scripts that read those. */
#pragma once

#include "model/record.h"

typedef struct {
    const char *time_unit; /* of tables; NULL picks one */
    bool by_time;          /* tables are sorted by mean time */
    bool has_reference;    /* tables are relative to the first subject, not the fastest */
} ExportStyle;

typedef char *Exporter(const Record *record, const ExportStyle *style);
Exporter export_json, export_csv, export_markdown, export_asciidoc, export_orgmode;

/* The values of one metric; none if the subject failed. */
const Numbers *export_values(const Subject *subject, const char *metric);
