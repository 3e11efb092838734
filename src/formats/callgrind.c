#include "formats/callgrind.h"

#include "base/function_name.h"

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
    char *(*rename)(const char *symbol);
    GHashTable *entries, *images, *files; /* by the file's numbers */
    GHashTable *functions;                /* by name */
    int positions;
    const char *image, *file, *callee_image;
    Entry *current, *callee;
    double calls; /* pending: the next line of costs is theirs; else negative */
} Parser;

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
        return parser->rename(symbol);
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

static void read_costs(Parser *parser, const char *line)
{
    CountedFunction *function = parser->current->function;
    bool is_call = parser->calls >= 0;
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

    for (int i = 0; i < parser->positions; i++)
        line += strcspn(line, " "), line += strspn(line, " ");
    for (size_t event = 0; *line && event < parser->counts->events->len; event++) {
        double cost = (double)g_ascii_strtoull(line, NULL, 10);
        line += strcspn(line, " "), line += strspn(line, " ");
        if (!is_call) {
            count_add(&function->self, event, cost);
            count_add(&parser->counts->totals, event, cost);
        }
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
    if (!is_events)
        parser->positions = (int)g_strv_length(words);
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
        if (parser->current && !*parser->current->function->file)
            text_set(&parser->current->function->file, parser->file);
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

bool callgrind_read(const char *text, char *(*rename)(const char *symbol), Counts *counts,
                    GError **error)
{
    g_autoptr(GHashTable) entries =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
    g_autoptr(GHashTable) images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) functions = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (CountedFunction, function, counts->functions)
        g_hash_table_insert(functions, function->name, function);
    Parser parser = {counts,    rename,         entries,     images,     files,
                     functions, .positions = 1, .image = "", .file = "", .calls = -1};
    g_autoptr(GString) line = g_string_new("");
    for (int number = 1; *text; number++) {
        size_t length = strcspn(text, "\n");
        g_string_append_len(g_string_truncate(line, 0), text, (gssize)length);
        text += length + (text[length] == '\n');
        if (!read_line(&parser, line->str))
            return FAIL(error, "line %d of callgrind's file has costs for no known function",
                        number);
    }
    return true;
}
