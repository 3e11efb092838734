#include "launcher/leftovers.h"

#include "launcher/clock.h"
#include "launcher/control.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_DAEMONS = 256 };

/* Known by its process group, so that it may fork and let its first process end. */
typedef struct {
    pid_t group;
    uint32_t command;
} Daemon;

static Daemon daemons[MOST_DAEMONS];
static int daemon_count;

bool leftovers_reap(void)
{
    pid_t reaped = 0;
    do
        reaped = waitpid(-1, NULL, WNOHANG);
    while (reaped > 0);
    return reaped == 0;
}

static pid_t parent_of(pid_t process)
{
    char text[512];
    snprintf(text, sizeof text, "/proc/%d/stat", process);
    int file = open(text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    ssize_t size = read(file, text, sizeof text - 1);
    close(file);
    text[size > 0 ? size : 0] = '\0';
    /* "PID (NAME) STATE PARENT", where the name may hold anything. */
    const char *name_end = strrchr(text, ')');
    return name_end && strlen(name_end) > 4 ? (pid_t)strtol(name_end + 4, NULL, 10) : 0;
}

static bool is_daemon(pid_t group)
{
    for (int i = 0; i < daemon_count; i++)
        if (daemons[i].group == group)
            return true;
    return false;
}

/* Visits each child that is not a daemon, and counts those for which `visit` is true. */
static int visit_strays(bool (*visit)(pid_t process, const Daemon *run), const Daemon *run)
{
    DIR *processes = leftovers_reap() ? opendir("/proc") : NULL;
    if (!processes)
        return 0;
    int count = 0;
    pid_t self = getpid();
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process > 0 && parent_of(process) == self && !is_daemon(getpgid(process)))
            count += !visit || visit(process, run);
    }
    closedir(processes);
    return count;
}

/* `run` is the group and command of a run that may leave daemons, or NULL. */
static bool kill_or_keep(pid_t process, const Daemon *run)
{
    pid_t group = getpgid(process);
    if (!run || group <= 0 || group == run->group || daemon_count == MOST_DAEMONS)
        return kill(process, SIGKILL) == 0;
    daemons[daemon_count++] = (Daemon){group, run->command};
    return false;
}

/* Each death hands us the next generation. */
static bool kill_strays(const Daemon *run, double seconds)
{
    bool killed = false;
    double start = monotonic_seconds();
    while (monotonic_seconds() - start < seconds && visit_strays(kill_or_keep, run) > 0) {
        killed = true;
        usleep(1000);
    }
    return killed;
}

static void forget_ended_daemons(void)
{
    for (int i = daemon_count - 1; i >= 0; i--)
        if (kill(-daemons[i].group, 0) != 0)
            daemons[i] = daemons[--daemon_count];
}

static bool has_daemon(uint32_t command)
{
    for (int i = 0; i < daemon_count; i++)
        if (daemons[i].command == command)
            return true;
    return false;
}

static bool strays_remain(pid_t group)
{
    if (!leftovers_reap())
        return false;
    return daemon_count == 0 || (group > 0 && kill(-group, 0) == 0) || visit_strays(NULL, NULL) > 0;
}

void leftovers_settle(pid_t group, const LaunchRequest *request, LaunchResult *result)
{
    result->left_running = strays_remain(group);
    if (!result->left_running || request->grace <= 0)
        return;
    double start = monotonic_seconds();
    while (!control_ended_by() && monotonic_seconds() - start < request->grace &&
           strays_remain(group))
        usleep(1000);
    result->lingered = monotonic_seconds() - start;
    result->leftovers_killed = group > 0 && kill(-group, SIGKILL) == 0;
    forget_ended_daemons();
    Daemon run = {group, request->command};
    result->leftovers_killed |=
        kill_strays(has_daemon(run.command) ? NULL : &run, control_ended_by() ? 0.2 : 1);
}

void leftovers_kill_all(void)
{
    daemon_count = 0;
    kill_strays(NULL, 3);
}
