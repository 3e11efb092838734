#include "inquiry/compared.h"

#include "base/units.h"

/* A figure's name drops some of the punctuation that was printed, as in std::sort. */
static char *plain_name(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_auto(GStrv) words = g_regex_split_simple("[\\s:()\\[\\]]+", lower, G_REGEX_RAW, 0);
    return g_strstrip(g_strjoinv(" ", words));
}

/* The figure of that name, in any letter case; or the only one whose name holds it. */
static const Series *figure_called(const Subject *subject, const char *name, bool may_be_part)
{
    const Series *holder = NULL;
    int holders = 0;
    g_autofree char *wanted = plain_name(name);
    FOR_EACH (const Series, series, subject->series) {
        g_autofree char *own = plain_name(series->metric);
        if (!series_is_printed(series) || !series_is_speed(series) || !*wanted ||
            !strstr(own, wanted))
            continue;
        if (g_str_equal(own, wanted))
            return series;
        /* A label with a time and a rate means the time, which is printed first. */
        holders +=
            !holder || unit_parse(holder->unit).dimension == unit_parse(series->unit).dimension;
        holder = holder ? holder : series;
    }
    return may_be_part && holders == 1 ? holder : NULL;
}

/* A name may itself hold commas, so the longest run of words that is one is taken. */
static const Series *take_figure(const Subject *subject, char ***words)
{
    for (guint count = g_strv_length(*words); count > 0; count--) {
        char *next = g_steal_pointer(&(*words)[count]);
        g_autofree char *name = g_strjoinv(",", *words);
        (*words)[count] = next;
        const Series *figure = figure_called(subject, name, count == 1);
        if (figure) {
            *words += count;
            return figure;
        }
    }
    return NULL;
}

static bool lacks_figure(const Subject *subject, const char *name, GError **error)
{
    g_autoptr(GPtrArray) known = texts_new();
    FOR_EACH (const Series, series, subject->series)
        if (series_is_printed(series) && series_is_speed(series))
            texts_add(known, "'%s'", series->metric);
    g_autofree char *list = texts_join(known, ", ");
    return FAIL_USAGE(error, "--compare: '%s' is not the name of one figure; %s prints %s", name,
                      subject->name,
                      *list ? list : "no time or rate, and --capture can describe one");
}

static bool have_one_kind(const Series *one, const Series *other)
{
    Unit first = unit_parse(one->unit), second = unit_parse(other->unit);
    return first.dimension == second.dimension && g_str_equal(first.thing, second.thing);
}

bool choose_compared(Record *record, const char *list, GError **error)
{
    const Subject *subject = record_subject(record, 0);
    if (!list || record->compared->len > 0 || subject->series->len == 0)
        return true;
    g_auto(GStrv) words = g_strsplit(list, ",", -1);
    const Series *base = NULL;
    for (char **word = words; *word;) {
        const Series *figure = take_figure(subject, &word);
        if (!figure)
            return lacks_figure(subject, *word, error);
        base = base ? base : figure;
        if (!have_one_kind(base, figure))
            return FAIL_USAGE(error,
                              "--compare: %s is in %s and %s in %s, which cannot be compared",
                              base->metric, base->unit, figure->metric, figure->unit);
        if (!texts_contain(record->compared, figure->metric))
            texts_add(record->compared, "%s", figure->metric);
    }
    return record->compared->len > 1 ||
           FAIL_USAGE(error,
                      "--compare takes two different figures or more, as in serial,parallel");
}
