#include "cli/backstop.h"

#include "cli/command.h"
#include "cli/progress.h"
#include "probes/run/interrupt.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* In ticks. Once the runs have been stopped, what they measured is worth a longer wait. */
enum { TICK_MICROSECONDS = 50000, PATIENCE = 14, PATIENCE_FOR_REPORT = 60 };

static GMutex lock;
static Workbench *guarded;

static bool takes_output(int descriptor)
{
    struct pollfd stream = {descriptor, POLLOUT, 0};
    return poll(&stream, 1, 0) > 0 && stream.revents == POLLOUT;
}

static _Noreturn void give_up(void)
{
    static const char message[] = "benchwhy: interrupted, with no time to finish the report\n";
    /* Standard error may be what we are stuck on, so this goes round stdio and never waits. */
    if (takes_output(STDERR_FILENO)) {
        const char *erase = progress_is_shown() ? "\r\033[K" : "";
        g_autofree char *text = g_strconcat(erase, message, NULL);
        G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, text, strlen(text));
    }
    _exit(STATUS_INTERRUPTED);
}

static void *watch(void *unused G_GNUC_UNUSED)
{
    interrupt_await();
    for (int waited = 0, heeded = 0;; waited++) {
        g_usleep(TICK_MICROSECONDS);
        g_mutex_lock(&lock);
        if (heeded != interrupt_heeded_count()) {
            heeded = interrupt_heeded_count();
            waited = 0;
        }
        bool is_reporting = interrupt_check(NULL) && takes_output(STDOUT_FILENO);
        bool is_late = waited >= (is_reporting ? PATIENCE_FOR_REPORT : PATIENCE);
        if (guarded && workbench_is_in_use(guarded))
            waited = 0;
        else if (is_late && (!guarded || workbench_abandon(guarded)))
            give_up();
        g_mutex_unlock(&lock);
    }
    return NULL;
}

void backstop_guard(Workbench *bench)
{
    guarded = bench;
    /* Handlers must run on the thread that times, before it goes on. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    g_thread_unref(g_thread_new("backstop", watch, NULL));
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void backstop_close(Workbench *bench, Record *record, GError **error)
{
    g_mutex_lock(&lock);
    workbench_tidy(bench, error);
    endings_warn(bench->endings, record);
    workbench_free(bench);
    guarded = NULL;
    g_mutex_unlock(&lock);
}
