#include "formats/tables/cells.h"
#include "formats/tables/table_shape.h"

static bool read_separated_table(Reading *reading, GError **error G_GNUC_UNUSED)
{
    table_read(reading, (const char[]){'\t', ';', '|', ',', WIDE_GAPS, 0});
    return true;
}

const Format format_separated_table = {"CSV, TSV and other tables", TIER_TABLE,
                                       .read = read_separated_table};
