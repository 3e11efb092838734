#include "model/observations/calls.h"

static const Field fields[] = {OBSERVATION_FIELDS(Calls),
                               FIELD(Calls, functions),
                               FIELD(Calls, entries),
                               FIELD(Calls, lengths),
                               {0}};

static bool is_sound(const void *object)
{
    const Calls *calls = object;
    return calls->entries.count == calls->functions->len &&
           calls->lengths.count == calls->functions->len;
}

const Schema calls_schema = {"calls", sizeof(Calls), fields, is_sound};

int calls_place_of(const Calls *calls, const char *function)
{
    guint place = 0;
    return g_ptr_array_find_with_equal_func(calls->functions, function, g_str_equal, &place)
               ? (int)place
               : -1;
}
