#include "base/numerals.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { MOST_RUNS = 8, MOST_DIGITS = 100 };

/* Runs of digits, each but the first after a mark: '.', ',' or ' ' for any that only groups. */
typedef struct {
    const char *digits[MOST_RUNS];
    size_t lengths[MOST_RUNS];
    char marks[MOST_RUNS];
    int count;
} Runs;

static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (g_ascii_isdigit(text[count]))
        count++;
    return count;
}

/* The bytes of a mark that only ever groups digits, if three digits follow it. */
static size_t group_mark_length(const char *text, bool spaces_group)
{
    static const char *const wide[] = {"\u202f", "\u00a0", "\u2009", "\u2019"};
    size_t length = *text == '\'' || *text == '_' || (*text == ' ' && spaces_group);
    for (size_t i = 0; (*text & 0x80) && i < G_N_ELEMENTS(wide); i++)
        if (g_str_has_prefix(text, wide[i]))
            length = strlen(wide[i]);
    return length > 0 && count_digits(text + length) == 3 ? length : 0;
}

/* NULL if there are too many. */
static const char *split_runs(const char *at, bool spaces_group, Runs *runs)
{
    char mark = 0;
    bool may_group = count_digits(at) <= 3;
    for (runs->count = 0; runs->count < MOST_RUNS;) {
        runs->digits[runs->count] = at;
        runs->marks[runs->count] = mark;
        at += runs->lengths[runs->count++] = count_digits(at);
        size_t skipped = may_group ? group_mark_length(at, spaces_group) : 0;
        mark = ' ';
        if ((*at == '.' || *at == ',') && g_ascii_isdigit(at[1])) {
            mark = *at;
            skipped = 1;
            may_group = false;
        }
        if (skipped == 0)
            return at;
        at += skipped;
    }
    return NULL;
}

/* Whether the first `count` runs are a grouped whole number. India groups by two, then three. */
static bool is_grouped(const Runs *runs, int count)
{
    if (runs->lengths[0] == 0 || runs->lengths[0] > 3 || *runs->digits[0] == '0')
        return false;
    for (int i = 1; i < count; i++)
        if (runs->marks[i] != runs->marks[1] ||
            (runs->lengths[i] != 3 && (runs->lengths[i] != 2 || i == count - 1)))
            return false;
    return true;
}

static Decimal decimal_of(char mark)
{
    return mark == ',' ? DECIMAL_COMMA : DECIMAL_POINT;
}

/* How many runs make up the whole part, or 0 if the marks fit no locale. */
static int count_whole_runs(const Runs *runs, bool has_exponent, Decimal decimal, Numeral *numeral)
{
    int count = runs->count;
    char last = runs->marks[count - 1];
    if (count == 1)
        return 1;
    if (last == ' ')
        return is_grouped(runs, count) ? count : 0;
    if (count == 2 && !has_exponent && is_grouped(runs, 2)) {
        numeral->doubtful = last;
        return (decimal == DECIMAL_COMMA) == (last == ',') ? 1 : 2;
    }
    if (count > 2 && last == runs->marks[1]) {
        numeral->shows = last == ',' ? DECIMAL_POINT : DECIMAL_COMMA;
        return is_grouped(runs, count) ? count : 0;
    }
    numeral->shows = decimal_of(last);
    return count == 2 || is_grouped(runs, count - 1) ? count - 1 : 0;
}

static size_t exponent_length(const char *text)
{
    if (*text != 'e' && *text != 'E')
        return 0;
    size_t start = text[1] == '-' || text[1] == '+' ? 2 : 1, digits = count_digits(text + start);
    return digits > 0 && digits <= 3 ? start + digits : 0;
}

static bool scan(const char *text, Decimal decimal, bool spaces_group, Numeral *numeral)
{
    size_t sign = *text == '-' || *text == '+';
    if (*text == '\xe2' && g_str_has_prefix(text, "\u2212"))
        sign = strlen("\u2212");
    const char *start = text + sign;
    if (!g_ascii_isdigit(start[*start == '.']))
        return false;
    Runs runs;
    const char *end = split_runs(start, spaces_group, &runs);
    if (!end || end - start > MOST_DIGITS)
        return false;
    size_t exponent = exponent_length(end);
    *numeral = (Numeral){.length = (size_t)(end - text) + exponent};
    int whole = count_whole_runs(&runs, exponent > 0, decimal, numeral);
    if (whole == 0)
        return false;

    char plain[MOST_DIGITS + 16], *out = plain;
    for (int i = 0; i < runs.count; i++) {
        if (i == whole)
            *out++ = '.';
        out = mempcpy(out, runs.digits[i], runs.lengths[i]);
    }
    *(char *)mempcpy(out, end, exponent) = '\0';
    double power = exponent > 0 ? g_ascii_strtod(out + 1, NULL) : 0;
    numeral->value = g_ascii_strtod(plain, NULL) * (sign > 0 && *text != '+' ? -1 : 1);
    numeral->resolution = pow(10, power - (whole < runs.count ? (double)runs.lengths[whole] : 0));
    return isfinite(numeral->value);
}

bool numeral_scan(const char *text, Decimal decimal, Numeral *numeral)
{
    return scan(text, decimal, false, numeral);
}

bool numeral_scan_spaced(const char *text, Decimal decimal, Numeral *numeral)
{
    return scan(text, decimal, true, numeral);
}

bool numeral_ungrouped(const char *word, Numeral *numeral)
{
    Numeral scanned;
    if (!numeral_scan(word, strchr(word, ',') ? DECIMAL_COMMA : DECIMAL_POINT, &scanned) ||
        word[scanned.length])
        return false;
    *numeral = scanned;
    return true;
}
