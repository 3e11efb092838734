#include "formats/figures.h"
#include "formats/pattern.h"
#include "formats/reading.h"

#include <math.h>
#include <string.h>

static bool read_hyperfine_console(Reading *reading, GError **error G_GNUC_UNUSED)
{
    const char *command = "";
    Subject *subject = NULL;
    double deviation = NAN;
    FOR_EACH_LINE (line, reading) {
        const char *colon = strchr(line, ':');
        PrintedFigure centre, spread;
        if (colon && text_after(line, "Benchmark ")) {
            command = skip_blanks(colon + 1);
        } else if (colon && (text_after(line, "Time (mean") || text_after(line, "Time (abs")) &&
                   figure_find(colon, DECIMAL_POINT, false, &centre)) {
            g_autofree char *key = g_strdup_printf("%d", reading->line);
            subject = reading_subject(reading, key, command);
            reading_note_command(subject, command);
            Series *wall = series_add(subject->series, "wall", centre.unit);
            wall->stated = centre.numeral.value;
            bool has_spread = text_after(line, "Time (mean") &&
                              figure_find(centre.end, DECIMAL_POINT, false, &spread);
            deviation =
                has_spread ? spread.numeral.value * series_scale_from(wall, spread.unit) : NAN;
        } else if (subject && text_after(line, "Range (")) {
            g_auto(GStrv) runs = pattern_match("([0-9]+) runs$", line);
            double count = runs ? g_ascii_strtod(runs[1], NULL) : NAN;
            Series *wall = subject_judged(subject);
            reading_state(subject, wall, wall->stated, deviation / sqrt(count), count);
        }
    }
    return true;
}

const Format format_hyperfine_console = {"hyperfine", TIER_TOOL, .read = read_hyperfine_console};
