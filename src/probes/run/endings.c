#include "probes/run/endings.h"

typedef struct {
    char *command;
    double usual_status;
    bool is_unfinished, was_plain;
} Ending;

struct Endings {
    GMutex lock;
    GHashTable *by_command;
};

static void ending_free(void *pointer)
{
    Ending *ending = pointer;
    g_free(ending->command);
    g_free(ending);
}

Endings *endings_new(void)
{
    Endings *endings = g_atomic_rc_box_new0(Endings);
    g_mutex_init(&endings->lock);
    endings->by_command = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, ending_free);
    return endings;
}

Endings *endings_ref(Endings *endings)
{
    return g_atomic_rc_box_acquire(endings);
}

static void endings_clear(void *pointer)
{
    Endings *endings = pointer;
    g_mutex_clear(&endings->lock);
    g_hash_table_unref(endings->by_command);
}

void endings_unref(Endings *endings)
{
    g_atomic_rc_box_release_full(endings, endings_clear);
}

void endings_note(Endings *endings, const char *command, const Run *run, bool is_plain)
{
    g_mutex_lock(&endings->lock);
    Ending *ending = g_hash_table_lookup(endings->by_command, command);
    if (!ending) {
        ending = g_memdup2(&(Ending){.command = g_strdup(command)}, sizeof(Ending));
        g_hash_table_insert(endings->by_command, ending->command, ending);
    }
    bool was_ended_by_us = run->timed_out || run->interrupted;
    if (is_plain && !was_ended_by_us)
        ending->usual_status = run->metrics[METRIC_EXIT_STATUS];
    ending->is_unfinished =
        was_ended_by_us || run->metrics[METRIC_EXIT_STATUS] != ending->usual_status;
    ending->was_plain = is_plain;
    g_mutex_unlock(&endings->lock);
}

bool endings_want_plain_run(Endings *endings, const char *command)
{
    g_mutex_lock(&endings->lock);
    const Ending *ending = g_hash_table_lookup(endings->by_command, command);
    bool wants = ending && ending->is_unfinished && !ending->was_plain;
    g_mutex_unlock(&endings->lock);
    return wants;
}

void endings_warn(Endings *endings, Record *record)
{
    g_mutex_lock(&endings->lock);
    g_autoptr(GList) all = g_hash_table_get_values(endings->by_command);
    for (const GList *link = all; link; link = link->next) {
        const Ending *ending = link->data;
        if (ending->is_unfinished)
            record_warn(record,
                        "the last run of `%s` was cut short, so its files may be half written",
                        ending->command);
    }
    g_mutex_unlock(&endings->lock);
}
