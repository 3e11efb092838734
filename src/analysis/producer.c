#include "analysis/producer.h"

#include "base/arrays.h"

#include <string.h>

static bool changes_code(const char *option)
{
    return g_regex_match_simple("^-(O|f|m|-param|pg$|N$|l$|std=)", option, G_REGEX_RAW, 0) &&
           !g_regex_match_simple("^-f(no-)?(\\w+-prefix-map|debug-|random-seed|diagnostics|color-|"
                                 "message-length|record-|var-tracking|ltrans|resolution|"
                                 "profile-(dir|note)|compilation-dir)",
                                 option, G_REGEX_RAW, 0);
}

Producer producer_parse(const char *text)
{
    Producer producer = {g_strdup(""), texts_new(), false};
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    const char *level = "-O0";
    for (char **word = words; *word; word++) {
        producer.lists_options |= **word == '-';
        /* With its options, clang gives its own path. */
        if (!producer.lists_options && **word != '/')
            text_append(&producer.compiler, "%s%s", word == words ? "" : " ", *word);
        else if (g_str_has_prefix(*word, "-O"))
            level = *word;
        else if (changes_code(*word) && !texts_contain(producer.options, *word))
            texts_add(producer.options, "%s", *word);
    }
    bool has_levels = g_str_has_prefix(text, "GNU ") || strstr(text, "clang version");
    if (producer.lists_options && has_levels)
        g_ptr_array_insert(producer.options, 0, g_strdup(level));
    return producer;
}

void producer_clear(Producer *producer)
{
    g_free(producer->compiler);
    g_ptr_array_unref(producer->options);
}

const char *producer_unoptimised(const Producer *producer)
{
    if (g_str_has_prefix(producer->compiler, "Go "))
        return texts_contain(producer->options, "-N") ? "-N" : NULL;
    return texts_contain(producer->options, "-O0") ? "-O0" : NULL;
}

char *producer_options_beyond(const Producer *producer, const Producer *other)
{
    g_autoptr(GPtrArray) beyond = texts_new();
    FOR_EACH (const char, option, producer->options)
        if (!texts_contain(other->options, option))
            texts_add(beyond, "%s", option);
    return texts_join(beyond, " ");
}
