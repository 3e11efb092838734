#include "base/units.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *spellings; /* between bars */
    double scale;
} Spelling;

static const Spelling times[] = {
    {"|ps|picosecond|picoseconds|", 1e-12},
    {"|ns|nsec|nsecs|nanos|nanosecond|nanoseconds|", 1e-9},
    {"|us|µs|μs|usec|usecs|micros|microsecond|microseconds|", 1e-6},
    {"|ms|msec|msecs|millis|millisecond|milliseconds|", 1e-3},
    {"|s|sec|secs|second|seconds|", 1},
    {"|min|mins|minute|minutes|", 60},
    {"|h|hr|hour|hours|", 3600},
    {NULL, 0},
};

static const Spelling prefixes[] = {
    {"|ki|", 0x1p10}, {"|mi|", 0x1p20}, {"|gi|", 0x1p30}, {"|ti|", 0x1p40}, {"|k|", 1e3},
    {"|m|", 1e6},     {"|g|", 1e9},     {"|t|", 1e12},    {"||", 1},        {NULL, 0},
};

/* Only these take a prefix, so that "messages" is not mega-essages. The first is the usual name. */
static const char *const prefixed_things[] = {
    "|B|byte|bytes|", "|FLOP|flops|", "|bit|bits|", "|ops|op|", "|items|", "|elem|", "||",
};

static bool is_among(const char *spellings, const char *word, size_t length)
{
    for (const char *at = spellings + 1; *at;) {
        const char *end = strchr(at, '|');
        if ((size_t)(end - at) == length && g_ascii_strncasecmp(at, word, length) == 0)
            return true;
        at = end + 1;
    }
    return false;
}

/* 0 when the word is not in the table. */
static double scale_of(const Spelling *table, const char *word, size_t length)
{
    for (; table->spellings; table++)
        if (is_among(table->spellings, word, length))
            return table->scale;
    return 0;
}

static Unit parse_thing(const char *word, size_t length)
{
    Unit unit = {.scale = 1};
    for (size_t split = 0; split <= MIN(length, 2); split++) {
        double scale = scale_of(prefixes, word, split);
        for (size_t i = 0; scale > 0 && i < G_N_ELEMENTS(prefixed_things); i++) {
            if (!is_among(prefixed_things[i], word + split, length - split))
                continue;
            const char *name = prefixed_things[i] + 1;
            g_strlcpy(unit.thing, name, strcspn(name, "|") + 1);
            unit.scale = scale;
            return unit;
        }
    }
    g_strlcpy(unit.thing, word, MIN(length + 1, sizeof unit.thing));
    return unit;
}

static Unit as_rate(Unit unit, double seconds)
{
    unit.dimension = DIMENSION_RATE;
    unit.scale /= seconds;
    return unit;
}

Unit unit_parse(const char *text)
{
    const char *slash = strchr(text, '/');
    size_t length = slash ? (size_t)(slash - text) : strlen(text);
    double seconds = scale_of(times, text, length);
    if (seconds > 0)
        return (Unit){DIMENSION_TIME, seconds, "", slash != NULL};

    Unit unit = parse_thing(text, length);
    double per_seconds = slash ? scale_of(times, slash + 1, strlen(slash + 1)) : 0;
    if (per_seconds > 0)
        return as_rate(unit, per_seconds);
    if (!slash && (g_str_equal(unit.thing, "FLOP") && g_ascii_tolower(text[length - 1]) == 's'))
        return as_rate(unit, 1);
    if (is_among("|fps|qps|rps|tps|iops|", text, strlen(text)))
        return as_rate(unit, 1);
    if (is_among("|kbps|mbps|gbps|", text, strlen(text)))
        return (Unit){DIMENSION_RATE, scale_of(prefixes, text, 1), "bit", false};
    if (g_str_equal(unit.thing, "B"))
        return (Unit){DIMENSION_BYTES, unit.scale, "", slash != NULL};
    return (Unit){DIMENSION_OTHER, 1, "", slash != NULL};
}
