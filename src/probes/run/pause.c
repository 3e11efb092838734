#include "probes/run/pause.h"

#include "launcher/clock.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>

enum { MOST_FOLLOWERS = 256 };

static _Atomic pid_t followers[MOST_FOLLOWERS];
static _Atomic double last_awake, paused;
static atomic_int count;

static void tell_followers(int signal_number)
{
    for (int i = 0; i < MOST_FOLLOWERS; i++) {
        pid_t follower = followers[i];
        if (follower > 0)
            kill(follower, signal_number);
    }
}

static void on_continue(int signal_number)
{
    int saved = errno;
    double now = monotonic_seconds();
    paused = paused + (now - atomic_exchange(&last_awake, now));
    count++;
    tell_followers(signal_number);
    errno = saved;
}

static void on_stop(int signal_number)
{
    int saved = errno;
    last_awake = monotonic_seconds();
    tell_followers(signal_number);
    struct sigaction ours;
    sigaction(signal_number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(signal_number);
    sigaction(signal_number, &ours, NULL);
    /* In an orphaned process group the kernel does not stop us, and no SIGCONT comes. */
    on_continue(SIGCONT);
    errno = saved;
}

void pause_catch(void)
{
    last_awake = monotonic_seconds();
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = on_continue, .sa_flags = SA_RESTART},
              NULL);
    struct sigaction stop = {.sa_handler = on_stop, .sa_flags = SA_RESTART | SA_NODEFER}, before;
    if (sigaction(SIGTSTP, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(SIGTSTP, &stop, NULL);
}

int pause_count(void)
{
    return count;
}

double unpaused_seconds(void)
{
    double now = monotonic_seconds();
    last_awake = now;
    return now - paused;
}

static void replace_follower(pid_t old, pid_t new)
{
    for (int i = 0; i < MOST_FOLLOWERS; i++) {
        pid_t expected = old;
        if (atomic_compare_exchange_strong(&followers[i], &expected, new))
            return;
    }
}

void pause_add_follower(pid_t process)
{
    replace_follower(0, process);
}

void pause_remove_follower(pid_t process)
{
    replace_follower(process, 0);
}
