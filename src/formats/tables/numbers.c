/* Numbers and nothing else: one a line, or a list on one line. */
#include "formats/figures.h"
#include "formats/reading.h"
#include "formats/tables/cells.h"

#include <math.h>
#include <string.h>

typedef struct {
    Reading *reading;
    const char *heading; /* the last line of words */
    Series *series;      /* NULL until a number follows that heading */
} Column;

static bool is_number(const char *text, Decimal decimal, Numeral *numeral)
{
    return numeral_scan_spaced(text, decimal, numeral) &&
           !text[numeral->length + strspn(text + numeral->length, ",;")];
}

/* "time (ms)" gives a unit, and "after:" starts another benchmark. */
static Series *series_under(Reading *reading, const char *heading)
{
    char unit[UNIT_SIZE] = "";
    const char *end = heading + strlen(heading);
    bool is_name = end > heading && end[-1] == ':' && end - heading <= 40;
    const char *label_end = unit_in_label(heading, end - is_name, unit);
    g_autofree char *name = g_strstrip(
        g_strndup(heading, is_name ? (size_t)((label_end ? label_end : end - 1) - heading) : 0));
    Subject *subject = reading_subject(reading, name, name);
    Series *known = subject_judged(subject);
    return known ? known
                 : series_add(subject->series,
                              unit_parse(unit).dimension == DIMENSION_TIME ? "time" : "value",
                              label_end ? unit : "");
}

static void add(Column *column, const char *text, const Numeral *numeral)
{
    if (!column->series)
        column->series = series_under(column->reading, column->heading);
    reading_note(column->reading, text, numeral);
    reading_add(column->reading, column->series,
                (Sample){numeral->value, numeral->resolution, .fork = NO_FORK});
}

/* The numbers of a line such as "1.5, 1.6, 1.4" or "[3 4 5]"; NULL if it holds anything else. */
static GStrv list_in(const char *line, Decimal decimal)
{
    if (line[strspn(line, "0123456789.,;eE+-[] \t")])
        return NULL;
    bool has_gaps = strpbrk(line, "; \t");
    g_auto(GStrv) words =
        g_regex_split_simple(has_gaps ? "(?:,? |[][;\t])+" : "[][,]+", line, G_REGEX_RAW, 0);
    Numeral numeral;
    int count = 0;
    for (char **word = words; *word; word++) {
        if (**word && !is_number(*word, decimal, &numeral))
            return NULL;
        count += **word != '\0';
    }
    return count >= 3 ? g_steal_pointer(&words) : NULL;
}

static bool is_mostly_numbers(const Reading *reading)
{
    size_t numbers = 0, figures = 0;
    for (guint i = 0; i < MIN(reading->lines->len, 1000); i++) {
        const char *line = skip_blanks(reading->lines->pdata[i]);
        Numeral numeral;
        PrintedFigure figure;
        g_auto(GStrv) list = list_in(line, reading->decimal);
        numbers += list ? g_strv_length(list) : is_number(line, reading->decimal, &numeral);
        figures += figure_find(line, reading->decimal, false, &figure);
    }
    return numbers > 2 * figures;
}

static void read_line(Column *column, const char *line)
{
    Reading *reading = column->reading;
    Numeral numeral;
    bool is_alone = is_number(line, reading->decimal, &numeral);
    /* "812 815 809" is a list sooner than a number with grouped digits. */
    bool may_be_list = !is_alone || (reading->lines->len < 4 && strchr(line, ' '));
    g_auto(GStrv) list = may_be_list ? list_in(line, reading->decimal) : NULL;
    for (char **word = list; word && *word; word++)
        if (is_number(*word, reading->decimal, &numeral))
            add(column, *word, &numeral);
    if (list || !*line)
        return;
    if (is_alone) {
        add(column, line, &numeral);
        return;
    }
    if (column->series && (g_ascii_isdigit(*line) || strlen(line) <= 4) &&
        !g_str_has_suffix(line, ":"))
        reading_warn(reading, "line %d, '%.20s', is no number, and was left out", reading->line,
                     line);
    if (!column->series || g_str_has_suffix(line, ":"))
        *column = (Column){reading, line, NULL};
}

static bool read_numbers(Reading *reading, GError **error G_GNUC_UNUSED)
{
    Column column = {reading, "", NULL};
    FOR_EACH_ITEM (item, reading->json)
        if (isfinite(json_as_number(item)))
            add(&column, "", &(Numeral){.value = json_as_number(item)});
    if (reading->json || !is_mostly_numbers(reading))
        return true;
    FOR_EACH_LINE (line, reading)
        read_line(&column, skip_blanks(line));
    return true;
}

const Format format_numbers = {"bare numbers", TIER_NUMBERS, .read = read_numbers};
