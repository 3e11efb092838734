#include "probes/sample/jit_names.h"

#include "formats/pattern.h"
#include "formats/profiles/hotspot.h"
#include "probes/run/interrupt.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 8192, MOST_MAPPED = 200000 };

typedef struct {
    uint64_t address, size;
    const char *name;
} Mapped;

typedef struct {
    HotspotLog *log; /* or NULL */
    GArray *mapped;  /* from a perf map */
} Process;

struct JitNames {
    char *folder;
    double epoch;
    GHashTable *processes;
    GStringChunk *texts;
    Timeline *timeline, *first_timeline;
};

static void process_free(void *pointer)
{
    Process *process = pointer;
    g_clear_pointer(&process->log, hotspot_log_free);
    g_array_unref(process->mapped);
    g_free(process);
}

JitNames *jit_names_new(const char *folder)
{
    JitNames names = {g_strdup(folder),
                      .processes = g_hash_table_new_full(NULL, NULL, NULL, process_free),
                      .texts = g_string_chunk_new(4096)};
    return g_memdup2(&names, sizeof names);
}

void jit_names_free(JitNames *names)
{
    g_hash_table_unref(names->processes);
    g_string_chunk_free(names->texts);
    g_clear_pointer(&names->timeline, object_free);
    g_clear_pointer(&names->first_timeline, object_free);
    g_free(names->folder);
    g_free(names);
}

void jit_names_begin(JitNames *names)
{
    names->epoch = (double)g_get_real_time() * 1e-6;
    names->timeline = object_new(&timeline_schema);
}

/* JDK 8 puts "pid" before the number. */
static FILE *open_log(const JitNames *names, const char *kind, int process)
{
    for (int is_old = 0; is_old < 2; is_old++) {
        g_autofree char *path =
            g_strdup_printf("%s/%s-%s%d.log", names->folder, kind, is_old ? "pid" : "", process);
        FILE *file = fopen(path, "re");
        if (file && g_unlink(path) == 0)
            return file;
        if (file)
            fclose(file);
    }
    return NULL;
}

static HotspotLog *read_hotspot(JitNames *names, int process)
{
    HotspotLog *log = NULL;
    char line[LONGEST_LINE];
    for (int is_pauses = 0; is_pauses < 2; is_pauses++) {
        FILE *file = open_log(names, is_pauses ? "gc" : "jit", process);
        if (!file)
            break;
        log = log ? log : hotspot_log_new(names->timeline, names->epoch);
        /* A log of collections has a heading, unless the user's -Xlog:disable turned it off. */
        while (fgets(line, sizeof line, file) && interrupt_check(NULL)) {
            names->timeline->has_pauses |= is_pauses;
            hotspot_log_feed(log, g_strchomp(line));
        }
        fclose(file);
    }
    return log;
}

/* V8 writes "JS:*name file:line:column", where the mark is the tier. */
static const char *name_in_map(JitNames *names, const char *raw)
{
    static const char marks[] = "*+^~", *const tiers[] = {"optimised", "maglev", "baseline",
                                                          "interpreted"};
    g_auto(GStrv) parts = pattern_match(
        "^(?:JS|LazyCompile|Function|Script|Eval):([*+^~])'?(\\S*) (?:.*/)?(.*?)(?::[0-9]+)?$",
        raw);
    g_autofree char *name = parts ? g_strdup_printf("%s [%s]", parts[*parts[2] ? 2 : 3],
                                                    tiers[strchr(marks, *parts[1]) - marks])
                                  : g_strdup(raw);
    return g_string_chunk_insert_const(names->texts, name);
}

static bool is_fresh(const JitNames *names, const char *path)
{
    GStatBuf status;
    return g_lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           (double)status.st_mtime >= names->epoch - 2;
}

static void read_perf_map(JitNames *names, int process, GArray *mapped)
{
    g_autofree char *path = g_strdup_printf("/tmp/perf-%d.map", process);
    FILE *file = is_fresh(names, path) ? fopen(path, "re") : NULL;
    char line[LONGEST_LINE];
    while (file && mapped->len < MOST_MAPPED && fgets(line, sizeof line, file)) {
        char *rest = line;
        Mapped entry = {g_ascii_strtoull(rest, &rest, 16), 0, NULL};
        entry.size = g_ascii_strtoull(rest, &rest, 16);
        entry.name = name_in_map(names, g_strstrip(rest));
        g_array_append_val(mapped, entry);
    }
    if (file)
        fclose(file);
}

const char *jit_names_find(JitNames *names, int id_of_process, uint64_t address, double time,
                           int *id)
{
    Process *process = g_hash_table_lookup(names->processes, GINT_TO_POINTER(id_of_process));
    if (!process) {
        process = g_memdup2(&(Process){read_hotspot(names, id_of_process),
                                       g_array_new(false, false, sizeof(Mapped))},
                            sizeof(Process));
        read_perf_map(names, id_of_process, process->mapped);
        g_hash_table_insert(names->processes, GINT_TO_POINTER(id_of_process), process);
    }
    const Event *compiled = process->log ? hotspot_code_at(process->log, address, time) : NULL;
    *id = compiled ? compiled->id : 0;
    for (guint i = process->mapped->len; !compiled && i-- > 0;)
        if (address - g_array_index(process->mapped, Mapped, i).address <
            g_array_index(process->mapped, Mapped, i).size)
            return g_array_index(process->mapped, Mapped, i).name;
    return compiled ? compiled->method : NULL;
}

static void remove_strays(const JitNames *names, const char *folder, const char *pattern,
                          const Indexes *processes)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_auto(GStrv) stray = pattern_match(pattern, name);
        g_autofree char *path = stray ? g_build_filename(folder, name, NULL) : NULL;
        if (stray && indexes_contain(processes, (int)g_ascii_strtoll(stray[1], NULL, 10)) &&
            is_fresh(names, path))
            g_unlink(path);
    }
}

void jit_names_end(JitNames *names, const Indexes *processes, const char *working_folder)
{
    remove_strays(names, "/tmp", "^(?:perf-|hs_c[0-9]+_pid)([0-9]+)\\.(?:map|log)$", processes);
    remove_strays(names, *working_folder ? working_folder : ".",
                  "^isolate-0x[0-9a-f]+-([0-9]+)-v8\\.log$", processes);
    g_hash_table_remove_all(names->processes);
    if (!names->first_timeline)
        names->first_timeline = g_steal_pointer(&names->timeline);
    g_clear_pointer(&names->timeline, object_free);
}

Timeline *jit_names_take_timeline(JitNames *names)
{
    return names->first_timeline && names->first_timeline->events->len > 0
               ? g_steal_pointer(&names->first_timeline)
               : NULL;
}
