#include "analysis/listing/stretches.h"

enum { MOST_STRETCHES = 32 };

static void stretch_clear(void *stretch)
{
    g_free(((TimedStretch *)stretch)->holds);
}

static void add_timers_reached(const Listing *listing, int start, Indexes *timers)
{
    g_autofree bool *reached = reachable_from(listing, start, true);
    FOR_EACH (const Statement, statement, listing->statements)
        if (reached[statement_index] && statement->reads_timer &&
            !indexes_contain(timers, (int)statement_index))
            indexes_add(timers, (int)statement_index);
}

GArray *timed_stretches(const Listing *listing)
{
    GArray *stretches = g_array_new(false, false, sizeof(TimedStretch));
    g_array_set_clear_func(stretches, stretch_clear);
    g_auto(Indexes) openings = {0};
    add_timers_reached(listing, 0, &openings);
    for (size_t i = 0; i < MIN(openings.count, MOST_STRETCHES); i++) {
        g_auto(Indexes) closings = {0};
        add_timers_reached(listing, openings.at[i] + 1, &closings);
        if (closings.count == 0)
            continue;
        g_array_append_val(stretches,
                           ((TimedStretch){openings.at[i], closings.at[0],
                                           reachable_from(listing, openings.at[i] + 1, true)}));
        for (size_t c = 0; c < closings.count; c++)
            add_timers_reached(listing, closings.at[c] + 1, &openings);
    }
    return stretches;
}
