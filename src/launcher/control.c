#include "launcher/control.h"

#include "launcher/protocol.h"

#include <errno.h>
#include <sys/time.h>
#include <unistd.h>

static volatile sig_atomic_t victim, ended_by, is_suspended;
static struct itimerval time_left;
static pid_t parent;

static void end_run(int signal_number)
{
    bool is_polite = signal_number == LAUNCH_TERMINATE_SIGNAL;
    if (is_polite && ended_by)
        return;
    ended_by = signal_number;
    if (victim == 0)
        return;
    /* One that has become another user's would be waited for without end. */
    if (kill(victim, is_polite ? SIGTERM : SIGKILL) != 0 && errno == EPERM &&
        signal_number == LAUNCH_KILL_SIGNAL)
        _exit(1);
}

static void suspend_run(bool suspends)
{
    if (suspends && !is_suspended)
        setitimer(ITIMER_REAL, &(struct itimerval){0}, &time_left);
    if (!suspends && is_suspended)
        setitimer(ITIMER_REAL, &time_left, NULL);
    is_suspended = suspends;
    if (victim != 0)
        kill(victim, suspends ? SIGSTOP : SIGCONT);
}

static void on_signal(int signal_number)
{
    int saved = errno;
    if (signal_number == SIGTSTP || signal_number == SIGCONT)
        suspend_run(signal_number == SIGTSTP);
    else
        end_run(signal_number);
    errno = saved;
}

void control_catch_signals(void)
{
    static const int signals[] = {SIGALRM,
                                  LAUNCH_TERMINATE_SIGNAL,
                                  LAUNCH_KILL_SIGNAL,
                                  SIGTERM,
                                  SIGINT,
                                  SIGHUP,
                                  SIGQUIT,
                                  SIGTSTP,
                                  SIGCONT};
    parent = getppid();
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);
    signal(SIGCHLD, SIG_DFL);
}

static void set_alarm(double seconds)
{
    time_left.it_value.tv_sec = (time_t)seconds;
    time_left.it_value.tv_usec = (suseconds_t)((seconds - (double)(time_t)seconds) * 1e6);
    if (!is_suspended)
        setitimer(ITIMER_REAL, &time_left, NULL);
}

void control_begin(double timeout)
{
    /* A signal that was meant for the last run must not end this one, which may be the cleanup. */
    ended_by = 0;
    if (getppid() != parent)
        ended_by = SIGTERM;
    set_alarm(timeout);
}

void control_aim(pid_t target)
{
    victim = target;
    if (target != 0 && (ended_by || is_suspended))
        kill(target, ended_by ? SIGKILL : SIGSTOP);
}

void control_cancel_timeout(void)
{
    set_alarm(0);
}

int control_ended_by(void)
{
    return ended_by;
}
