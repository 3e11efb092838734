#include "base/growth_law.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static double read_power(const char **at)
{
    static const char *const raised[] = {"²", "³"};
    for (int i = 0; i < 2; i++) {
        if (g_str_has_prefix(*at, raised[i])) {
            *at += strlen(raised[i]);
            return i + 2;
        }
    }
    size_t mark = g_str_has_prefix(*at, "**") ? 2 : **at == '^';
    if (mark == 0)
        return 1;
    char *end = NULL;
    double power = g_ascii_strtod(*at + mark, &end);
    bool is_number = end != *at + mark;
    *at = end;
    return is_number ? power : NAN;
}

bool growth_law_parse(const char *text, const char *variable, GrowthLaw *law)
{
    *law = (GrowthLaw){0};
    const char *at = text + (g_str_has_prefix(text, "O(") ? 2 : 0);
    double *target = &law->power, weight = 1;
    int terms = 0;
    for (; *(at += strspn(at, " ()*")); terms++) {
        size_t letters = strspn(at, G_CSET_a_2_z G_CSET_A_2_Z "_");
        const char *word = at;
        if (g_str_has_prefix(word, "nlog")) {
            law->power++;
            at++;
        } else if (g_str_has_prefix(word, "log") || g_str_has_prefix(word, "sqrt")) {
            at += *word == 'l' ? 3 + (word[3] == '2') : 4;
            target = *word == 'l' ? &law->logs : &law->power;
            weight = *word == 'l' ? read_power(&at) : 0.5;
        } else if (letters == 1 || (letters > 0 && letters == strlen(variable) &&
                                    g_str_has_prefix(word, variable))) {
            at += letters;
            *target += weight * read_power(&at);
            target = &law->power;
            weight = 1;
        } else if (*at++ != '1' || terms > 0) {
            return false;
        }
    }
    return terms > 0 && isfinite(law->power + law->logs) && weight == 1 && target == &law->power;
}

double growth_law_exponent(GrowthLaw law, double from, double to)
{
    return law.power + law.logs * log(log(fmax(to, 2)) / log(fmax(from, 2))) / log(to / from);
}
