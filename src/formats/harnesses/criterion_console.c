/* What `cargo bench` prints, with Criterion.rs or with Rust's own harness. */
#include "formats/pattern.h"
#include "formats/reading.h"

#include <string.h>

static void add(Reading *reading, const char *name, const char *number, const char *unit)
{
    Numeral numeral;
    if (numeral_scan(number, DECIMAL_POINT, &numeral))
        reading_add(reading, reading_series(reading_subject(reading, name, name), "time", unit),
                    (Sample){numeral.value, numeral.resolution, unit, .fork = NO_FORK});
}

static bool read_criterion_console(Reading *reading, GError **error G_GNUC_UNUSED)
{
    const char *previous = "";
    FOR_EACH_LINE (line, reading) {
        g_auto(GStrv) criterion =
            strstr(line, "time: ")
                ? pattern_match("^ *(.*?) *time: +\\[\\S+ \\S*s (" NUMBER ") (\\S*s) \\S+ \\S*s\\]",
                                line)
                : NULL;
        g_auto(GStrv) own =
            strstr(line, "bench: ")
                ? pattern_match("^ *test +(.*?) +\\.\\.\\. bench: +(" NUMBER ") (ns/iter)", line)
                : NULL;
        /* A long name has a line to itself. */
        if (criterion)
            add(reading, *criterion[1] ? criterion[1] : skip_blanks(previous), criterion[2],
                criterion[3]);
        if (own)
            add(reading, own[1], own[2], own[3]);
        previous = line;
    }
    return true;
}

const Format format_criterion_console = {"Criterion.rs", TIER_TOOL, .is_printed = true,
                                         .is_suite = true, .read = read_criterion_console};
