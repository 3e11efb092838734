#include "formats/profiles/hotspot.h"

#include "formats/lines.h"
#include "formats/pattern.h"

#include <math.h>
#include <string.h>

/* Past these the rest is dropped, so that memory stays bounded however long the log is. */
enum { MOST_EVENTS = 40000, MOST_SITES = 60000, MOST_NAMES = 20000, DEEPEST = 128 };

typedef struct {
    uint64_t address, size;
    const Event *event;
} Blob;

struct HotspotLog {
    Timeline *timeline;
    double epoch, offset;
    int process, site_count;
    GArray *blobs;
    GHashTable *compiles; /* Event, by id */
    Event *trap;          /* whose method is on the next line */

    Event *task;       /* the optimising compilation whose decisions are being read, or NULL */
    GHashTable *names; /* of its classes and methods, by id */
    GPtrArray *chain;
    char *callee;
};

HotspotLog *hotspot_log_new(Timeline *timeline, double epoch)
{
    HotspotLog log = {timeline,
                      epoch,
                      .blobs = g_array_new(false, false, sizeof(Blob)),
                      .compiles = g_hash_table_new(NULL, NULL),
                      .names = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                      .chain = texts_new(),
                      .callee = g_strdup("")};
    return g_memdup2(&log, sizeof log);
}

void hotspot_log_free(HotspotLog *log)
{
    g_array_unref(log->blobs);
    g_hash_table_unref(log->compiles);
    g_hash_table_unref(log->names);
    g_ptr_array_unref(log->chain);
    g_free(log->callee);
    g_free(log);
}

/* `name` includes the space before it and the quote after its equals sign. */
static char *attribute(const char *line, const char *name)
{
    const char *start = strstr(line, name);
    start = start ? start + strlen(name) : "";
    GString *value = g_string_new_len(start, (gssize)MIN(strcspn(start, "'"), 300));
    g_string_replace(value, "&lt;", "<", 0);
    g_string_replace(value, "&gt;", ">", 0);
    return g_string_free(value, false);
}

static double number(const char *line, const char *name)
{
    const char *start = strstr(line, name);
    return start ? g_ascii_strtod(start + strlen(name), NULL) : NAN;
}

static int whole(const char *line, const char *name)
{
    double value = number(line, name);
    return value >= 0 && value < G_MAXINT ? (int)value : 0;
}

/* "java/util/List size ()I" is java.util.List.size. */
static void set_method(char **method, const char *line)
{
    g_autofree char *raw = attribute(line, " method='");
    *strchrnul(raw, '(') = '\0';
    text_set(method, g_strdelimit(g_strchomp(raw), "/ ", '.'));
}

static Event *add_event(HotspotLog *log, EventKind kind, double stamp)
{
    if (log->timeline->events->len >= MOST_EVENTS || !isfinite(stamp + log->offset))
        return NULL;
    Event *event = objects_add(log->timeline->events, &event_schema);
    event->kind = kind;
    event->time = round(1e4 * (stamp + log->offset)) / 1e4;
    event->process = log->process;
    return event;
}

static void read_compiled(HotspotLog *log, const char *line)
{
    Event *event = add_event(log, EVENT_COMPILE, number(line, " stamp='"));
    if (!event)
        return;
    g_autofree char *compiler = attribute(line, " compiler='"),
                    *address = attribute(line, " address='");
    event->id = whole(line, " compile_id='");
    event->is_optimised = g_ascii_strcasecmp(compiler, "c2") == 0;
    set_method(&event->method, line);
    g_hash_table_insert(log->compiles, GINT_TO_POINTER(event->id), event);
    g_array_append_val(log->blobs, ((Blob){g_ascii_strtoull(address, NULL, 16),
                                           (uint64_t)whole(line, " size='"), event}));
}

static void read_trap(HotspotLog *log, const char *line)
{
    log->trap = add_event(log, EVENT_TRAP, number(line, " stamp='"));
    if (!log->trap)
        return;
    g_free(log->trap->reason);
    log->trap->reason = attribute(line, " reason='");
    log->trap->id = whole(line, " compile_id='");
}

static const char *name_of(const HotspotLog *log, const char *line, const char *id)
{
    const char *name = g_hash_table_lookup(log->names, GINT_TO_POINTER(whole(line, id)));
    return name ? name : "";
}

static void add_site(HotspotLog *log, const char *refusal)
{
    FOR_EACH (const CallSite, known, log->task->sites)
        if (g_str_equal(known->callee, log->callee) && g_str_equal(known->refusal, refusal))
            return;
    if (!*log->callee || log->site_count++ >= MOST_SITES)
        return;
    CallSite *site = objects_add(log->task->sites, &call_site_schema);
    g_autofree char *chain = texts_join(log->chain, " ");
    text_set(&site->callee, log->callee);
    text_set(&site->refusal, refusal);
    text_set(&site->chain, *refusal ? chain : "");
}

static void read_decision(HotspotLog *log, const char *line)
{
    bool is_method = g_str_has_prefix(line, "<method ");
    if ((is_method || g_str_has_prefix(line, "<klass ")) &&
        g_hash_table_size(log->names) < MOST_NAMES) {
        g_autofree char *name = attribute(line, " name='");
        g_hash_table_insert(log->names, GINT_TO_POINTER(whole(line, " id='")),
                            is_method
                                ? g_strconcat(name_of(log, line, " holder='"), ".", name, NULL)
                                : g_strdelimit(g_steal_pointer(&name), "/", '.'));
    } else if (g_str_has_prefix(line, "<parse ") && log->chain->len < DEEPEST) {
        texts_add(log->chain, "%s", name_of(log, line, " method='"));
        text_set(&log->callee, log->chain->len > 1 ? name_of(log, line, " method='") : "");
        add_site(log, "");
    } else if (g_str_has_prefix(line, "</parse>") && log->chain->len > 0) {
        g_ptr_array_remove_index(log->chain, log->chain->len - 1);
    } else if (g_str_has_prefix(line, "<call ")) {
        text_set(&log->callee, name_of(log, line, " method='"));
    } else if (g_str_has_prefix(line, "<inline_fail ") ||
               g_str_has_prefix(line, "<virtual_call ")) {
        g_autofree char *reason = attribute(line, " reason='");
        add_site(log, *reason ? reason : "virtual call");
    }
}

static void read_pause(HotspotLog *log, const char *line)
{
    g_auto(GStrv) unified =
        pattern_match("^\\[([0-9.,]+)s\\].* (Pause [A-Za-z]+).* ([0-9.,]+)ms$", line);
    g_auto(GStrv) old =
        unified ? NULL
                : pattern_match("^([0-9.,]+): \\[((?:Full )?GC).* ([0-9.,]+) secs\\]$", line);
    char **pause = unified ? unified : old;
    Event *event =
        pause ? add_event(log, EVENT_PAUSE, g_ascii_strtod(g_strdelimit(pause[1], ",", '.'), NULL))
              : NULL;
    if (event) {
        text_set(&event->reason, pause[2]);
        event->seconds =
            g_ascii_strtod(g_strdelimit(pause[3], ",", '.'), NULL) * (unified ? 1e-3 : 1);
        log->timeline->has_pauses = true;
    }
}

void hotspot_log_feed(HotspotLog *log, const char *line)
{
    line = skip_blanks(line);
    if (*line != '<') {
        if (strstr(line, "Pause ") || strstr(line, "GC "))
            read_pause(log, line);
    } else if (g_str_has_prefix(line, "<hotspot_log ")) {
        log->process = whole(line, " process='");
        log->offset = isnan(log->epoch) ? 0 : number(line, " time_ms='") / 1e3 - log->epoch;
    } else if (g_str_has_prefix(line, "<nmethod ")) {
        read_compiled(log, line);
    } else if (g_str_has_prefix(line, "<uncommon_trap thread=")) {
        read_trap(log, line);
    } else if (g_str_has_prefix(line, "<jvms ") && log->trap) {
        set_method(&g_steal_pointer(&log->trap)->method, line);
    } else if (g_str_has_prefix(line, "<task ")) {
        Event *compiled =
            g_hash_table_lookup(log->compiles, GINT_TO_POINTER(whole(line, " compile_id='")));
        log->task = compiled && compiled->is_optimised ? compiled : NULL;
        log->timeline->has_tasks = true;
        g_hash_table_remove_all(log->names);
        g_ptr_array_set_size(log->chain, 0);
    } else if (log->task) {
        read_decision(log, line);
    }
}

const Event *hotspot_code_at(const HotspotLog *log, uint64_t address, double time)
{
    /* The two clocks agree only to a millisecond or so. */
    const double slack = 0.003;
    for (guint i = log->blobs->len; i-- > 0;) {
        const Blob *blob = &g_array_index(log->blobs, Blob, i);
        if (address - blob->address < blob->size && blob->event->time <= time + slack)
            return blob->event;
    }
    return NULL;
}
