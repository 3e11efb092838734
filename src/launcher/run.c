#include "launcher/run.h"

#include "launcher/affinity.h"
#include "launcher/clock.h"
#include "launcher/leftovers.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <sys/personality.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t victim, stopped_by;

static void stop_run(int signal_number)
{
    int saved = errno;
    stopped_by = signal_number;
    if (victim != 0)
        kill(victim, SIGKILL);
    errno = saved;
}

void run_catch_signals(void)
{
    static const int signals[] = {SIGALRM, LAUNCH_ABORT_SIGNAL, SIGTERM, SIGINT, SIGHUP, SIGQUIT};
    struct sigaction action = {.sa_handler = stop_run, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);
    signal(SIGCHLD, SIG_DFL);
}

static void set_alarm(double seconds)
{
    struct itimerval timer = {0};
    timer.it_value.tv_sec = (time_t)seconds;
    timer.it_value.tv_usec = (suseconds_t)((seconds - (double)timer.it_value.tv_sec) * 1e6);
    setitimer(ITIMER_REAL, &timer, NULL);
}

/* Opened on ourselves and never enabled here: the child's copy starts at its exec, and adds its
 * count to ours when it exits. */
static int open_counter(CounterEvent event)
{
    struct perf_event_attr attributes = {
        .size = sizeof attributes,
        .type = event.type,
        .config = event.config,
        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .disabled = 1,
        .inherit = 1,
        .enable_on_exec = 1,
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    return (int)syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

static void close_counter(int counter, CounterReading *reading)
{
    if (counter < 0)
        return;
    if (read(counter, reading, sizeof *reading) != sizeof *reading)
        *reading = (CounterReading){0};
    close(counter);
}

/* Runs between vfork and exec, so it makes only system calls. */
static _Noreturn void become(const Order *order, volatile int *start_error)
{
    affinity_release();
    if (order->request.own_group)
        setpgid(0, 0);
    if (order->request.fixed_addresses)
        personality(ADDR_NO_RANDOMIZE);
    for (int stream = 0; stream < LAUNCH_STREAMS; stream++)
        dup2(order->streams[stream], stream);
    if (!*order->folder || chdir(order->folder) == 0)
        execve(order->path, order->arguments, order->variables);
    *start_error = errno;
    _exit(127);
}

static pid_t start(const Order *order, volatile int *start_error)
{
    /* fork would copy page tables inside the timed span. */
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    pid_t child = vfork();
    if (child == 0)
        become(order, start_error);
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    if (child < 0)
        *start_error = errno;
    return child;
}

void run_once(const Order *order, LaunchResult *result)
{
    const LaunchRequest *request = &order->request;
    int counters[LAUNCH_COUNTERS];
    for (uint32_t i = 0; i < LAUNCH_COUNTERS; i++)
        counters[i] = i < request->counter_count ? open_counter(request->counters[i]) : -1;
    set_alarm(request->timeout);
    affinity_hold();

    result->started = monotonic_seconds();
    pid_t child = start(order, &result->start_error);
    if (child > 0) {
        victim = request->own_group ? -child : child;
        if (stopped_by)
            kill(victim, SIGKILL);
        wait4(child, &result->wait_status, 0, &result->usage);
    }
    result->wall = monotonic_seconds() - result->started;

    affinity_release();
    affinity_note_run(result->wall);
    set_alarm(0);
    result->timed_out = stopped_by == SIGALRM && WIFSIGNALED(result->wait_status);
    for (int i = 0; i < LAUNCH_COUNTERS; i++)
        close_counter(counters[i], &result->counters[i]);
    if (child > 0 && request->own_group)
        leftovers_settle(child, request->grace, result);
    result->left_running &= !stopped_by;
    victim = 0;
    if (stopped_by == SIGALRM)
        stopped_by = 0;
}
