#include "formats/profiles/callgrind.h"

#include "base/function_name.h"
#include "formats/lines.h"

#include <stdlib.h>
#include <string.h>

/* One of the file's own functions. Callgrind lists the inner levels of a recursion apart, as f'2.
 */
typedef struct {
    char *symbol;
    CountedFunction *function; /* found on first use, when its image is known */
    bool is_inner;
} Entry;

typedef struct {
    Counts *counts;
    const CallgrindOptions *options;
    GHashTable *entries, *images, *files; /* by the file's numbers */
    GHashTable *functions;                /* by name */
    GHashTable *places;                   /* Place, for each function, file and line */
    int positions;
    uint64_t position[2]; /* the last: an address and a line, or only one of them */
    bool has_addresses, has_lines;
    const char *image, *file, *callee_image;
    Entry *current, *callee;
    double calls; /* pending: the next line of costs is theirs; else negative */
} Parser;

typedef struct {
    CountedFunction *function;
    const char *file;
    int line;
    Numbers costs;
} Place;

static guint place_hash(const void *pointer)
{
    const Place *place = pointer;
    return g_direct_hash(place->function) * 31 + (guint)place->line;
}

static gboolean place_equal(const void *a, const void *b)
{
    const Place *first = a, *second = b;
    return first->function == second->function && first->file == second->file &&
           first->line == second->line;
}

static void place_free(void *place)
{
    numbers_clear(&((Place *)place)->costs);
    g_free(place);
}

static void entry_free(void *entry)
{
    g_free(((Entry *)entry)->symbol);
    g_free(entry);
}

/* "(7) name" defines and "(7)" refers; a bare name stands for itself. Returns the name or NULL. */
static const char *split_reference(const char *text, char **key)
{
    const char *close = text[0] == '(' && g_ascii_isdigit(text[1]) ? strchr(text, ')') : NULL;
    *key = close ? g_strndup(text, (size_t)(close - text)) : g_strdup(text);
    if (!close)
        return text;
    return close[1] ? close + 2 : NULL;
}

static const char *path_for(GHashTable *paths, const char *text)
{
    g_autofree char *key = NULL;
    const char *name = split_reference(text, &key);
    if (name && !g_hash_table_contains(paths, key))
        g_hash_table_insert(paths, g_strdup(key), g_strdup(g_str_equal(name, "???") ? "" : name));
    const char *path = g_hash_table_lookup(paths, key);
    return path ? path : "";
}

static char *name_of(const Parser *parser, const char *symbol, const char *image)
{
    if (!g_str_has_prefix(symbol, "0x"))
        return parser->options->rename(symbol);
    if (!*image)
        return g_strdup("[generated code]");
    return g_strdup_printf("%s+0x%s", path_tail(image), symbol + 2 + strspn(symbol + 2, "0"));
}

static Entry *entry_for(Parser *parser, const char *text, const char *image)
{
    g_autofree char *key = NULL;
    const char *symbol = split_reference(text, &key);
    Entry *entry = g_hash_table_lookup(parser->entries, key);
    if (entry || !symbol)
        return entry;
    const char *mark = strrchr(symbol, '\'');
    entry = g_new0(Entry, 1);
    entry->is_inner = mark && g_ascii_isdigit(mark[1]);
    entry->symbol = entry->is_inner ? g_strndup(symbol, (size_t)(mark - symbol)) : g_strdup(symbol);
    g_hash_table_insert(parser->entries, g_steal_pointer(&key), entry);

    g_autofree char *name = name_of(parser, entry->symbol, image);
    entry->function = g_hash_table_lookup(parser->functions, name);
    if (!entry->function) {
        entry->function = objects_add(parser->counts->functions, &counted_function_schema);
        text_set(&entry->function->name, name);
        text_set(&entry->function->image, image);
        entry->function->calls = 0;
        g_hash_table_insert(parser->functions, entry->function->name, entry->function);
    }
    return entry;
}

static const char *after_word(const char *at)
{
    while (*at > ' ')
        at++;
    return skip_blanks(at);
}

/* Each is a number, or a distance from the last, or * for the same again. */
static const char *read_positions(Parser *parser, const char *line)
{
    for (int i = 0; i < parser->positions; i++, line = after_word(line)) {
        uint64_t *position = &parser->position[MIN(i, 1)];
        const char *digits = line + (*line == '+' || *line == '-');
        uint64_t number = strtoull(digits, NULL, digits[0] && digits[1] == 'x' ? 16 : 10);
        if (*line != '*')
            *position = digits == line ? number : *position + (*line == '+' ? number : -number);
    }
    return line;
}

static Numbers *costs_of_line(Parser *parser)
{
    Place wanted = {parser->current->function,
                    parser->file,
                    parser->has_lines ? (int)(parser->position[parser->has_addresses] & G_MAXINT)
                                      : 0,
                    {0}};
    Place *place = g_hash_table_lookup(parser->places, &wanted);
    if (!place)
        g_hash_table_add(parser->places, place = g_memdup2(&wanted, sizeof wanted));
    return &place->costs;
}

static void read_costs(Parser *parser, const char *line)
{
    CountedFunction *function = parser->current->function;
    bool is_call = parser->calls >= 0 && parser->callee;
    /* A call to a clone of itself, such as its cold part, is already in its own costs. */
    bool to_itself = is_call && parser->callee->function == function;
    bool to_outer = is_call && !parser->callee->is_inner;
    CountedCall *call =
        to_outer && !to_itself ? counted_call(function, parser->callee->function->name) : NULL;
    if (call) {
        call->calls += parser->calls;
        parser->callee->function->calls += parser->calls;
    }
    parser->calls = -1;
    parser->callee_image = NULL;

    line = read_positions(parser, line);
    Numbers *on_line = is_call ? NULL : costs_of_line(parser);
    for (size_t event = 0; *line && event < parser->counts->events->len;
         event++, line = after_word(line)) {
        double cost = 0;
        for (const char *digit = line; g_ascii_isdigit(*digit); digit++)
            cost = 10 * cost + (*digit - '0');
        if (cost == 0)
            continue;
        if (on_line) {
            count_add(on_line, event, cost);
            count_add(&function->self, event, cost);
            count_add(&parser->counts->totals, event, cost);
        }
        if (on_line && event == 0 && parser->has_addresses && parser->options->on_instruction)
            parser->options->on_instruction(parser->options->data, parser->image,
                                            parser->position[0], cost);
        if (!parser->current->is_inner && !(to_itself && to_outer))
            count_add(&function->total, event, cost);
        if (call)
            count_add(&call->total, event, cost);
    }
}

static void read_header(Parser *parser, const char *line)
{
    bool is_events = g_str_has_prefix(line, "events:");
    if (!is_events && !g_str_has_prefix(line, "positions:"))
        return;
    g_autofree char *list = g_strstrip(g_strdup(strchr(line, ':') + 1));
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    if (!is_events) {
        parser->positions = (int)g_strv_length(words);
        parser->has_addresses = g_str_has_prefix(list, "instr");
        parser->has_lines = g_str_has_suffix(list, "line");
    }
    for (char **word = words; is_events && *word; word++)
        if (**word && !texts_contain(parser->counts->events, *word))
            texts_add(parser->counts->events, "%s", *word);
}

static bool read_line(Parser *parser, const char *line)
{
    const char *value = strchr(line, '=');
    value = value ? value + 1 : line;
    if (*line && strchr("0123456789+-*", *line)) {
        if (!parser->current || (parser->calls >= 0 && !parser->callee))
            return false;
        read_costs(parser, line);
    } else if (g_str_has_prefix(line, "fn=")) {
        parser->current = entry_for(parser, value, parser->image);
    } else if (g_str_has_prefix(line, "cfn=")) {
        parser->callee =
            entry_for(parser, value, parser->callee_image ? parser->callee_image : parser->image);
    } else if (g_str_has_prefix(line, "calls=")) {
        parser->calls = (double)g_ascii_strtoull(value, NULL, 10);
    } else if (g_str_has_prefix(line, "ob=")) {
        parser->image = path_for(parser->images, value);
    } else if (g_str_has_prefix(line, "cob=")) {
        parser->callee_image = path_for(parser->images, value);
    } else if (g_str_has_prefix(line, "fl=") || g_str_has_prefix(line, "fi=") ||
               g_str_has_prefix(line, "fe=")) {
        parser->file = path_for(parser->files, value);
    } else if (g_str_has_prefix(line, "cfi=") || g_str_has_prefix(line, "cfl=")) {
        path_for(parser->files, value);
    } else {
        read_header(parser, line);
    }
    return true;
}

/* A function's file is the one with its dearest line, since inlined code brings others. */
static void note_dearest_lines(GHashTable *places)
{
    GHashTableIter iterator;
    for (int pass = 0; pass < 2; pass++) {
        void *key = NULL;
        for (g_hash_table_iter_init(&iterator, places);
             g_hash_table_iter_next(&iterator, &key, NULL);) {
            const Place *place = key;
            CountedFunction *function = place->function;
            for (size_t event = 0;
                 event < (pass == 0 ? MIN(1, place->costs.count) : place->costs.count); event++) {
                double cost = place->costs.at[event], most = count_of(&function->line_costs, event);
                bool is_dearer = cost > most || (cost == most && cost > 0 &&
                                                 place->line < count_of(&function->lines, event));
                if (!is_dearer || (pass == 1 && !g_str_equal(place->file, function->file)))
                    continue;
                text_set(&function->file, place->file);
                count_add(&function->line_costs, event, cost - most);
                count_add(&function->lines, event, place->line - count_of(&function->lines, event));
            }
        }
    }
}

bool callgrind_read(const GPtrArray *lines, const CallgrindOptions *options, Counts *counts,
                    GError **error)
{
    g_autoptr(GHashTable) entries =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
    g_autoptr(GHashTable) images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) functions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) places = g_hash_table_new_full(place_hash, place_equal, place_free, NULL);
    FOR_EACH (CountedFunction, function, counts->functions)
        g_hash_table_insert(functions, function->name, function);
    Parser parser = {
        counts, options,        entries,           images,      files,      functions,
        places, .positions = 1, .has_lines = true, .image = "", .file = "", .calls = -1};
    FOR_EACH (const char, line, lines)
        if (!read_line(&parser, line))
            return FAIL(error, "line %u has costs for no known function", line_index + 1);
    note_dearest_lines(places);
    return true;
}
