/* Words and numbers between single spaces. Most prose looks like that, so it is tried last. */
#include "formats/tables/cells.h"
#include "formats/tables/table_shape.h"

static bool read_spaced_table(Reading *reading, GError **error G_GNUC_UNUSED)
{
    table_read(reading, (const char[]){ANY_GAPS, 0});
    return true;
}

const Format format_spaced_table = {"CSV, TSV and other tables", TIER_SPACED,
                                    .read = read_spaced_table};
