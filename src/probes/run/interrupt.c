#include "probes/run/interrupt.h"

#include "launcher/clock.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>

/* `timeout` and its like signal the process and then its group, which is still one request. */
static const double ECHO_SECONDS = 0.1;

static atomic_bool interrupted;
static atomic_int heeded;
static _Atomic double came_at;
static sem_t arrivals;
static int descriptor = -1;

static void note_signal(int signal_number G_GNUC_UNUSED)
{
    int saved = errno;
    double now = monotonic_seconds();
    if (now - came_at > ECHO_SECONDS) {
        came_at = now;
        interrupted = true;
        eventfd_write(descriptor, 1);
        sem_post(&arrivals);
    }
    errno = saved;
}

void interrupt_catch(void)
{
    if (descriptor >= 0)
        return;
    sem_init(&arrivals, 0, 0);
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
    if (!atomic_exchange(&interrupted, false))
        return;
    eventfd_read(descriptor, &count);
    heeded++;
}

int interrupt_heeded_count(void)
{
    return heeded;
}

bool interrupt_has_come(void)
{
    return came_at > 0;
}

void interrupt_await(void)
{
    while (sem_wait(&arrivals) != 0) {
    }
}

bool interrupt_check(GError **error)
{
    if (!interrupted)
        return true;
    error_set(error, ERROR_INTERRUPTED, "interrupted");
    return false;
}
