#include "probes/run/launcher.h"

#include "probes/count/counters.h"
#include "probes/run/companions.h"
#include "probes/run/interrupt.h"
#include "probes/run/pause.h"
#include "probes/run/stream.h"
#include "probes/run/terminal_modes.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HEARTBEAT_MILLISECONDS = 250, INSIST_MILLISECONDS = 10 };
/* Between SIGTERM and SIGKILL, for a run that is interrupted. */
static const double SECONDS_TO_END = 0.3;

struct Launcher {
    pid_t process;
    int socket;
    LauncherRole role;
};

static _Thread_local void (*current_heartbeat)(void);

void launcher_set_heartbeat(void (*heartbeat)(void))
{
    current_heartbeat = heartbeat;
}

static int spawn(const char *path, int socket, LauncherRole role, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    char *words[] = {(char *)path, role == LAUNCHER_FOR_HOOKS ? LAUNCH_FOR_HOOKS : NULL, NULL};
    int failure = posix_spawn(process, path, &actions, &attributes, words, words + 2);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

Launcher *launcher_new(LauncherRole role, GError **error)
{
    g_autofree char *path = companion_path("benchwhy-launcher", error);
    if (!path)
        return NULL;
    int ends[2];
    pid_t process = 0;
    int failure = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? 0 : errno;
    if (!failure) {
        failure = spawn(path, ends[1], role, &process);
        close(ends[1]);
        if (!failure) {
            pause_add_follower(process);
            return g_memdup2(&(Launcher){process, ends[0], role}, sizeof(Launcher));
        }
        close(ends[0]);
    }
    error_set(error, ERROR_FAILED, "cannot start %s: %s", path, g_strerror(failure));
    return NULL;
}

void launcher_shut_down(Launcher *launcher)
{
    pause_remove_follower(launcher->process);
    shutdown(launcher->socket, SHUT_RDWR);
    waitpid(launcher->process, NULL, 0);
}

void launcher_free(Launcher *launcher)
{
    launcher_shut_down(launcher);
    close(launcher->socket);
    g_free(launcher);
}

pid_t launcher_process(const Launcher *launcher)
{
    return launcher->process;
}

static void pack(GString *text, const char *string)
{
    g_string_append_len(text, string, (gssize)strlen(string) + 1);
}

static bool send_request(const Launcher *launcher, const Launch *launch,
                         const int streams[LAUNCH_STREAMS])
{
    LaunchRequest request = launch->request;
    g_autoptr(GString) text = g_string_new("");
    pack(text, launch->path);
    pack(text, launch->folder ? launch->folder : "");
    FOR_EACH (const char, argument, launch->arguments)
        pack(text, argument);
    for (char **variable = launch->variables; *variable; variable++)
        pack(text, *variable);
    request.text_size = (uint32_t)text->len;
    request.argument_count = launch->arguments->len;
    request.variable_count = g_strv_length(launch->variables);

    _Alignas(struct cmsghdr) char control[CMSG_SPACE(LAUNCH_STREAMS * sizeof(int))] = {0};
    struct iovec parts[] = {{&request, sizeof request}, {text->str, text->len}};
    struct msghdr message = {.msg_iov = parts,
                             .msg_iovlen = 2,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    struct cmsghdr *rights = (struct cmsghdr *)control;
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(LAUNCH_STREAMS * sizeof(int));
    memcpy(CMSG_DATA(rights), streams, LAUNCH_STREAMS * sizeof(int));
    return sendmsg(launcher->socket, &message, MSG_NOSIGNAL) ==
           (ssize_t)(sizeof request + text->len);
}

/* We hold the pipes' write ends too, so a run that prints nothing never wakes us. */
static bool await_result(const Launcher *launcher, const Watcher *watcher, Stream *out, Stream *err,
                         const TerminalModes *modes, LaunchResult *result)
{
    enum { RESULT, INTERRUPT, OUT, ERR, FIXED };
    size_t count = FIXED + (watcher ? watcher->descriptors.count : 0);
    const int fixed[] = {launcher->socket, interrupt_descriptor(), out->source, err->source};
    g_autofree struct pollfd *polls = g_new0(struct pollfd, count);
    for (size_t i = 0; i < FIXED; i++)
        polls[i] = (struct pollfd){fixed[i], POLLIN, 0};
    for (size_t i = 0; watcher && i < watcher->descriptors.count; i++)
        polls[FIXED + i] = (struct pollfd){watcher->descriptors.at[i], POLLIN, 0};

    double kill_at = INFINITY;
    while (!polls[RESULT].revents) {
        if (poll(polls, count, isinf(kill_at) ? HEARTBEAT_MILLISECONDS : INSIST_MILLISECONDS) < 0)
            continue;
        double now = unpaused_seconds();
        if (polls[INTERRUPT].revents) {
            kill_at = now + SECONDS_TO_END;
            polls[INTERRUPT].fd = -1;
        }
        /* Again and again, since the launcher drops what comes before the run has begun. */
        if (!isinf(kill_at))
            kill(launcher->process, now < kill_at ? LAUNCH_TERMINATE_SIGNAL : LAUNCH_KILL_SIGNAL);
        terminal_modes_keep_signals(modes);
        if (polls[OUT].revents)
            stream_read(out);
        if (polls[ERR].revents)
            stream_read(err);
        if (watcher)
            watcher->serve(watcher->data);
        if (current_heartbeat)
            current_heartbeat();
    }
    return recv(launcher->socket, result, sizeof *result, MSG_WAITALL) == sizeof *result;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static void fill_run(const LaunchResult *result, size_t counter_units, Run *run)
{
    const struct rusage *usage = &result->usage;
    int status = result->wait_status;
    double *metrics = run->metrics;
    run->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    run->timed_out = result->timed_out;
    run->left_running = result->left_running;
    run->leftovers_killed = result->leftovers_killed;
    run->lingered = result->lingered;
    run->started = result->started;
    metrics[METRIC_WALL] = round(result->wall * 1e9) / 1e9;
    metrics[METRIC_USER] = seconds_of(usage->ru_utime);
    metrics[METRIC_SYSTEM] = seconds_of(usage->ru_stime);
    metrics[METRIC_CPU] = metrics[METRIC_USER] + metrics[METRIC_SYSTEM];
    metrics[METRIC_MEMORY] = 1024 * (double)usage->ru_maxrss;
    metrics[METRIC_MINOR_FAULTS] = (double)usage->ru_minflt;
    metrics[METRIC_MAJOR_FAULTS] = (double)usage->ru_majflt;
    metrics[METRIC_VOLUNTARY_SWITCHES] = (double)usage->ru_nvcsw;
    metrics[METRIC_INVOLUNTARY_SWITCHES] = (double)usage->ru_nivcsw;
    metrics[METRIC_DISK_READ] = 512 * (double)usage->ru_inblock;
    metrics[METRIC_DISK_WRITTEN] = 512 * (double)usage->ru_oublock;
    metrics[METRIC_EXIT_STATUS] = run->signal ? 128 + run->signal : WEXITSTATUS(status);
    for (int i = 0; i < LAUNCH_COUNTERS; i++)
        metrics[METRIC_CYCLES + i] = counter_value(result->counters[i], counter_units);
}

bool launcher_run(Launcher *launcher, const Launch *launch, Run *run, GError **error)
{
    g_auto(Stream) out = {0};
    g_auto(Stream) err = {0};
    if (!interrupt_check(error) || !stream_open(launch->output, STDOUT_FILENO, &out, error) ||
        !stream_open(launch->errors, STDERR_FILENO, &err, error))
        return false;
    int input = stream_open_input(launch->input ? launch->input : "/dev/null", error);
    if (input < 0)
        return false;
    bool reaches_terminal = launcher->role == LAUNCHER_FOR_HOOKS || isatty(out.sink) ||
                            isatty(err.sink) || isatty(input);
    g_auto(TerminalModes) modes = reaches_terminal ? terminal_modes_save() : (TerminalModes){0};

    LaunchResult result;
    int pauses = pause_count();
    bool answered = interrupt_check(NULL) &&
                    send_request(launcher, launch, (int[]){input, out.sink, err.sink}) &&
                    await_result(launcher, launch->watcher, &out, &err, &modes, &result);
    close(input);
    run->paused = pause_count() != pauses;
    run->interrupted = answered && result.was_ended && !interrupt_check(NULL);
    if (!interrupt_check(error))
        return false;
    if (!answered)
        return FAIL(error, "the launcher was killed");
    if (result.start_error)
        return FAIL(error, "cannot run %s: %s%s", launch->path, g_strerror(result.start_error),
                    result.start_error == ENOENT || result.start_error == ENOEXEC
                        ? " (check its #! line, or that it was built for this system)"
                        : "");
    fill_run(&result, launch->request.counters.units, run);
    stream_finish(&out, result.started, &run->out);
    stream_finish(&err, result.started, &run->err);
    return true;
}
