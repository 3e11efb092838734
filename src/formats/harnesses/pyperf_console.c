#include "formats/figures.h"
#include "formats/reading.h"

#include <string.h>

static bool read_pyperf_console(Reading *reading, GError **error G_GNUC_UNUSED)
{
    FOR_EACH_LINE (line, reading) {
        const char *mark = strstr(line, "Mean +- std dev:");
        PrintedFigure mean;
        if (!mark || strstr(mark, "->") || !figure_find(mark, DECIMAL_POINT, true, &mean))
            continue;
        line = skip_blanks(line);
        g_autofree char *name = g_strndup(line, mark - line > 2 ? (size_t)(mark - line - 2) : 0);
        reading_add(
            reading, reading_series(reading_subject(reading, name, name), "time", mean.unit),
            (Sample){mean.numeral.value, mean.numeral.resolution, mean.unit, .fork = NO_FORK});
    }
    return true;
}

const Format format_pyperf_console = {"pyperf", TIER_TOOL, .is_printed = true, .is_suite = true,
                                      .read = read_pyperf_console};
