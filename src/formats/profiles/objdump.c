#include "formats/profiles/objdump.h"

#include "formats/pattern.h"

#include <math.h>
#include <string.h>

static bool matches(const char *pattern, const char *text)
{
    g_auto(GStrv) match = pattern_match(pattern, text);
    return match != NULL;
}

static Flow flow_of(const char *text)
{
#define PREFIXES "^((bnd|notrack|repz?|data16|data32|cs) +)*"
    if (matches(PREFIXES "(nop|int3|xchg +%?ax,%?ax)", text))
        return FLOW_PADDING;
    if (matches(PREFIXES "(ret|ud2|hlt)", text))
        return FLOW_RETURN;
    if (matches(PREFIXES "(callq?|blr?) ", text))
        return FLOW_CALL;
    if (matches(PREFIXES "(jmpq?|br?) ", text))
        return FLOW_JUMP;
    return matches(PREFIXES "(j[a-z]+|loop[a-z]*|b\\.[a-z]+|[ct]bn?z)[ ,]", text) ? FLOW_BRANCH
                                                                                  : FLOW_ON;
}

static double hexadecimal(const char *digits)
{
    return (double)(g_ascii_strtoull(digits, NULL, 16) & G_MAXINT64 >> 10);
}

static void read_operands(Statement *statement)
{
    g_auto(GStrv) place = pattern_match(
        "[ ,](?:0x)?([0-9a-f]+) <(.*?)(?:@[^+]*)?(\\+0x[0-9a-f]+)?>$", statement->text);
    g_auto(GStrv) constant = pattern_match(
        "^mov[a-z]* +(?:\\$0x([0-9a-f]{6,}),|[a-z0-9]+,0x([0-9a-f]{6,})$)", statement->text);
    bool is_direct = place && statement->flow > FLOW_PADDING && !strchr(statement->text, '#');
    if (place) {
        *(is_direct ? &statement->target : &statement->refers) = hexadecimal(place[1]);
        text_set(&statement->symbol, *place[3] ? "" : place[2]);
    } else if (constant) {
        statement->refers = hexadecimal(constant[*constant[1] ? 1 : 2]);
    }
    statement->reads_timer = matches("^(rdtscp?|mrs +.*cntvct)", statement->text) ||
                             (statement->flow == FLOW_CALL && is_timer_function(statement->symbol));
    g_autoptr(GRegex) addresses =
        g_regex_new(" *#? *(0x)?[0-9a-f]+ <.*>$|-?0x[0-9a-f]+(?=\\(%rip)|(?<=rip)[-+]0x[0-9a-f]+",
                    G_REGEX_RAW, 0, NULL);
    g_autofree char *shape =
        g_regex_replace_literal(addresses, statement->text, -1, 0, "", 0, NULL);
    text_printf(&statement->shape, "%s%s%s", shape, *statement->symbol ? " " : "",
                statement->symbol);
}

static Listing *listing_add(GPtrArray *listings, const char *name)
{
    Listing *listing = objects_add(listings, &listing_schema);
    text_set(&listing->key, name);
    return listing;
}

static void add_statement(Listing *listing, double address, const char *text, char **where)
{
    Statement *last = listing->statements->len > 0
                          ? listing->statements->pdata[listing->statements->len - 1]
                          : NULL;
    if (last && address <= last->address)
        return;
    if (last)
        last->length = (int)fmin(address - last->address, 15);
    Statement *statement = objects_add(listing->statements, &statement_schema);
    statement->address = address;
    statement->length = 1;
    for (const char *at = text; *at; at++)
        if (!g_ascii_isspace(*at) || !g_ascii_isspace(at[1]))
            text_append(&statement->text, "%c", g_ascii_isspace(*at) ? ' ' : *at);
    statement->flow = flow_of(statement->text);
    read_operands(statement);
    if (where) {
        text_set(&statement->file, where[1]);
        statement->line = (int)g_ascii_strtoll(where[2], NULL, 10);
    }
}

GPtrArray *objdump_read(const GPtrArray *lines)
{
    GPtrArray *listings = objects_new();
    Listing *listing = NULL;
    g_auto(GStrv) where = NULL;
    FOR_EACH (const char, line, lines) {
        g_auto(GStrv) heading = pattern_match("^ *[0-9a-f]+ <(.+)>:$", line);
        g_auto(GStrv) code = pattern_match("^\\s*([0-9a-f]+):\\s+(?:[0-9a-f]{8}\\s+|(?:[0-9a-f]{2}("
                                           "?:\\s+|$))*+)([a-z].*?)(?:\\s+//.*)?$",
                                           line);
        g_auto(GStrv) source =
            pattern_match("^(\\S+\\.\\w+):([0-9]{1,9})( \\(discriminator.*)?$", line);
        if (heading || (code && !listing))
            listing = listing_add(listings, heading ? heading[1] : "code");
        if (code)
            add_statement(listing, hexadecimal(code[1]), code[2], where);
        if (source || heading) {
            g_strfreev(where);
            where = g_steal_pointer(&source);
        }
    }
    return listings;
}
