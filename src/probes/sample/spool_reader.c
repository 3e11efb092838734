#include "probes/sample/spool_reader.h"

#include "base/function_name.h"
#include "probes/run/interrupt.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_RECORD = sizeof(SpoolSample) + SPOOL_STACK_BYTES };

typedef struct {
    SpoolHeader header;
    off_t offset; /* of what follows it */
} Entry;

typedef struct {
    Images *images;
    ProfileBuilder *builder;
    GHashTable *spaces; /* by process id */
    double started;
    JitNames *jit;
    GArray *stacks;
} Replay;

static int by_time(const void *a, const void *b)
{
    uint64_t first = ((const Entry *)a)->header.time, second = ((const Entry *)b)->header.time;
    return (first > second) - (first < second);
}

static GArray *index_of(const Spool *spool)
{
    GArray *entries = g_array_new(false, false, sizeof(Entry));
    Entry entry;
    for (off_t at = sizeof(SpoolStatus);
         pread(spool->file, &entry.header, sizeof entry.header, at) == sizeof entry.header &&
         entry.header.size <= LARGEST_RECORD;
         at = entry.offset + entry.header.size) {
        entry.offset = at + (off_t)sizeof entry.header;
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, by_time);
    return entries;
}

static bool is_file(const char *path)
{
    static const char *const anonymous[] = {"//anon", "/memfd:", "/dev/zero", "/anon_hugepage",
                                            "/SYSV"};
    for (size_t i = 0; i < G_N_ELEMENTS(anonymous); i++)
        if (g_str_has_prefix(path, anonymous[i]))
            return false;
    return *path == '/' || g_str_equal(path, "[vdso]");
}

static void add_maps(const Replay *replay, AddressSpace *space, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        enum { RANGE, MODE, OFFSET, DEVICE, INODE, PATH, COLUMNS };
        g_auto(GStrv) columns = g_strsplit(*line, " ", COLUMNS);
        if (g_strv_length(columns) < PATH || !strchr(columns[MODE], 'x'))
            continue;
        char *dash = NULL;
        uint64_t start = g_ascii_strtoull(columns[RANGE], &dash, 16);
        const char *path = columns[PATH] && is_file(g_strchug(columns[PATH])) ? columns[PATH] : "";
        address_space_map(space, start, g_ascii_strtoull(*dash ? dash + 1 : dash, NULL, 16),
                          g_ascii_strtoull(columns[OFFSET], NULL, 16), path);
        if (!image_is_preload(path))
            profile_builder_note_image(replay->builder, path);
    }
}

static void add_sample(const Replay *replay, AddressSpace *space, const SpoolHeader *header,
                       const uint8_t *payload)
{
    SpoolSample sample;
    memcpy(&sample, payload, sizeof sample);
    ThreadState state = {sample.pc, sample.sp, sample.registers, payload + sizeof sample,
                         header->size - sizeof sample};
    g_autoptr(GArray) addresses = address_space_unwind(space, &state);
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(Place));
    double time = rint((double)header->time * 1e-3 - replay->started * 1e6) / 1e6;
    bool in_kernel = header->other != 0, callee_is_ours = true;
    for (guint i = 0; i < addresses->len; i++) {
        Place place = address_space_place(space, g_array_index(addresses, uint64_t, i));
        if (!place.path && (i > 0 || in_kernel))
            break; /* the unwinder has lost its way */
        /* Time in our own code is not the program's, but what a hook passes on to is. */
        bool is_ours = place.path && image_is_preload(place.path);
        if (is_ours && callee_is_ours)
            return;
        callee_is_ours = is_ours;
        if (is_ours)
            continue;
        int id = 0;
        bool is_generated = replay->jit && place.path && !*place.path;
        if (is_generated) {
            place.name = jit_names_find(replay->jit, (int)header->process,
                                        g_array_index(addresses, uint64_t, i), time, &id);
            place.address = (uint64_t)id;
        }
        g_array_append_val(places, place);
        if (place.name)
            break; /* there is nothing to unwind it by */
    }
    g_array_append_val(replay->stacks, ((Stack){g_steal_pointer(&places), in_kernel, time}));
}

static void replay_record(const Replay *replay, const SpoolHeader *header, uint8_t *payload)
{
    void *process = GUINT_TO_POINTER(header->process);
    AddressSpace *space = g_hash_table_lookup(replay->spaces, process);
    if (!space || header->kind == SPOOL_EXEC || header->kind == SPOOL_FORK) {
        void *parent = header->kind == SPOOL_FORK ? GUINT_TO_POINTER(header->other) : NULL;
        space = address_space_new(replay->images, g_hash_table_lookup(replay->spaces, parent));
        g_hash_table_insert(replay->spaces, process, space);
    }
    payload[header->size] = '\0';
    if (header->kind == SPOOL_MAPS)
        add_maps(replay, space, (const char *)payload);
    else if (header->kind == SPOOL_SAMPLE && header->size >= sizeof(SpoolSample))
        add_sample(replay, space, header, payload);
}

static void stack_clear(void *stack)
{
    g_array_unref(((Stack *)stack)->places);
}

GArray *spool_unwind(const Spool *spool, double started, Images *images, JitNames *jit,
                     ProfileBuilder *builder, GError **error)
{
    g_autoptr(GArray) entries = index_of(spool);
    g_autoptr(GHashTable) spaces =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)address_space_free);
    /* A space holds its files open, so it goes after its last use: a script may start thousands. */
    g_autoptr(GHashTable) last_use = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < entries->len; i++) {
        const SpoolHeader *header = &g_array_index(entries, Entry, i).header;
        g_hash_table_insert(last_use, GUINT_TO_POINTER(header->process), GUINT_TO_POINTER(i));
        if (header->kind == SPOOL_FORK)
            g_hash_table_insert(last_use, GUINT_TO_POINTER(header->other), GUINT_TO_POINTER(i));
    }

    g_autoptr(GArray) stacks = g_array_new(false, false, sizeof(Stack));
    g_array_set_clear_func(stacks, stack_clear);
    Replay replay = {images, builder, spaces, started, jit, stacks};
    g_autofree uint8_t *payload = g_malloc(LARGEST_RECORD + 1);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        void *process = GUINT_TO_POINTER(entry->header.process);
        if (!interrupt_check(error))
            return NULL;
        if (pread(spool->file, payload, entry->header.size, entry->offset) == entry->header.size)
            replay_record(&replay, &entry->header, payload);
        if (g_hash_table_lookup(last_use, process) == GUINT_TO_POINTER(i))
            g_hash_table_remove(spaces, process);
    }
    return g_steal_pointer(&stacks);
}

Indexes spool_processes(const Spool *spool)
{
    g_autoptr(GArray) entries = index_of(spool);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Indexes processes = {0};
    for (guint i = 0; i < entries->len; i++) {
        uint32_t process = g_array_index(entries, Entry, i).header.process;
        if (g_hash_table_add(seen, GUINT_TO_POINTER(process)))
            indexes_add(&processes, (int)process);
    }
    return processes;
}
