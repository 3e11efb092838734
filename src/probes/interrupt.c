#include "probes/interrupt.h"

#include <errno.h>
#include <signal.h>
#include <sys/eventfd.h>

static volatile sig_atomic_t interrupted;
static int descriptor = -1;

static void note_signal(int signal_number G_GNUC_UNUSED)
{
    int saved = errno;
    interrupted = true;
    eventfd_write(descriptor, 1);
    errno = saved;
}

void interrupt_catch(void)
{
    if (descriptor >= 0)
        return;
    descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART}, hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* Under nohup it stays ignored. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

int interrupt_descriptor(void)
{
    return descriptor;
}

void interrupt_forget(void)
{
    eventfd_t count = 0;
    interrupted = false;
    eventfd_read(descriptor, &count);
}

bool interrupt_check(GError **error)
{
    if (interrupted)
        error_set(error, ERROR_INTERRUPTED, "interrupted");
    return !interrupted;
}
