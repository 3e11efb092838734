#include "formats/harnesses/google_benchmark.h"
#include "formats/pattern.h"

#include <math.h>
#include <string.h>

static void read_row(Reading *reading, const char *line)
{
    g_auto(GStrv) row = pattern_match(
        "^ *(\\S.*?) +(" NUMBER ") ([num]?s) +(" NUMBER ") ([num]?s) +([0-9]+)( .*)?$", line);
    Numeral real, cpu;
    if (row && numeral_ungrouped(row[2], &real) && numeral_ungrouped(row[4], &cpu))
        google_add_row(reading, &(GoogleRow){row[1],
                                             false,
                                             g_ascii_strtod(row[6], NULL),
                                             {real.value, real.resolution, row[3], .fork = NO_FORK},
                                             {cpu.value, cpu.resolution, row[5], .fork = NO_FORK}});
}

static bool read_google_console(Reading *reading, GError **error G_GNUC_UNUSED)
{
    const char *executable = "";
    double mhz = NAN;
    bool is_debug = false;
    FOR_EACH_LINE (line, reading) {
        bool may_have_failed = strstr(line, "ERROR OCCURRED: ") || strstr(line, "SKIPPED: ");
        g_auto(GStrv) failed =
            may_have_failed ? pattern_match("^ *(\\S.*?) +(?:ERROR OCCURRED|SKIPPED): '(.*)'", line)
                            : NULL;
        const char *first_time = strstr(line, "s ");
        if (failed)
            text_set(&reading_subject(reading, failed[1], failed[1])->failure,
                     *failed[2] ? failed[2] : "it failed");
        else if (text_after(line, "Running ") && !strchr(text_after(line, "Running "), ' '))
            executable = text_after(line, "Running ");
        else if (text_after(line, "Run on (") && strstr(line, " X "))
            mhz = g_ascii_strtod(strstr(line, " X ") + 3, NULL);
        else if (first_time && strstr(first_time + 1, "s "))
            read_row(reading, line);
        is_debug |= strstr(line, "Library was built as DEBUG") != NULL;
    }
    google_note_context(reading, executable, mhz, is_debug);
    return true;
}

const Format format_google_console = {"Google Benchmark", TIER_TOOL, .is_printed = true,
                                      .is_suite = true, .read = read_google_console};
