#include "inquiry/lab.h"

#include <string.h>

void run_clear(Run *run)
{
    g_free(run->out.text);
    g_free(run->err.text);
    numbers_clear(&run->out.arrivals);
    numbers_clear(&run->err.arrivals);
    *run = (Run){0};
}

Phrase run_ending(const Run *run)
{
    Phrase ending;
    size_t room = sizeof ending.text;
    if (run->timed_out)
        g_snprintf(ending.text, room, "was stopped after %s",
                   spell_seconds(run->metrics[METRIC_WALL]).text);
    else if (run->signal)
        g_snprintf(ending.text, room, "was killed by signal %d (%s)", run->signal,
                   g_strsignal(run->signal));
    else
        g_snprintf(ending.text, room, "exited with status %.0f", run->metrics[METRIC_EXIT_STATUS]);
    return ending;
}

char *run_last_words(const Run *run)
{
    enum { MOST_LINES = 8, MOST_BYTES = 1000 };
    const char *text = run->err.size > 0 ? run->err.text : run->out.text;
    if (!text)
        return g_strdup("");
    g_autofree char *end = g_strdup(text + (strlen(text) - MIN(strlen(text), MOST_BYTES)));
    const char *start = end + strlen(g_strchomp(end));
    for (int lines = 1; start > end && (start[-1] != '\n' || lines++ < MOST_LINES);)
        start--;
    return g_utf8_make_valid(start, -1);
}

void lab_announce(const Lab *lab, const char *doing, double seconds_left)
{
    if (lab->announce)
        lab->announce(doing, seconds_left);
}
