/* `perf stat -x` and `-j`. Under a decimal comma neither is valid CSV or JSON, so both are read by
 * pattern. */
#include "formats/pattern.h"
#include "formats/profiles/perf_stat.h"

#include <math.h>
#include <string.h>

#define DECIMAL "[0-9]+(?:[.,][0-9]+)?"

static double share_in(const char *text)
{
    Numeral numeral;
    return numeral_ungrouped(text, &numeral) ? numeral.value / 100 : NAN;
}

static void add(Reading *reading, const char *count, Counter counter)
{
    if (numeral_ungrouped(count, &counter.count))
        perf_add_counter(reading, reading_subject(reading, "", ""), &counter);
}

static bool read_perf_stat_data(Reading *reading, GError **error G_GNUC_UNUSED)
{
    FOR_EACH_LINE (line, reading) {
        const char *letters = g_ascii_isdigit(*line) ? strpbrk(line, G_CSET_a_2_z) : NULL;
        g_auto(GStrv) json =
            strstr(line, "\"counter-value\"")
                ? pattern_match("\"counter-value\" *: *\"(" DECIMAL
                                ")\", *\"unit\" *: *\"(.*?)\", *\"event\" *: *\"(.*?)\""
                                "(?:.*?\"variance\" *: *(" DECIMAL
                                "))?.*?\"pcnt-running\" *: *(" DECIMAL ")",
                                line)
                : NULL;
        g_auto(GStrv) row =
            letters && strpbrk(letters, ",;\t|")
                ? pattern_match("^(" DECIMAL
                                ")([,;\t|])([A-Za-z]*)\\2([A-Za-z][^,;\t|]*)\\2(?:(" DECIMAL
                                ")%\\2)?[0-9]+\\2([0-9]+[.,][0-9]{2})(?:\\2|$)",
                                line)
                : NULL;
        if (json)
            add(reading, json[1],
                (Counter){json[3], json[2], .error = share_in(json[4]),
                          .counted = share_in(json[5])});
        if (row)
            add(reading, row[1],
                (Counter){row[4], row[3], .error = share_in(row[5]), .counted = share_in(row[6])});
    }
    perf_finish(reading);
    return true;
}

const Format format_perf_stat_data = {"perf stat", TIER_TOOL, .read = read_perf_stat_data};
