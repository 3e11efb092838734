#include "launcher/leftovers.h"

#include "launcher/clock.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool daemons_remain;

static bool any_child_lives(void)
{
    pid_t reaped = 0;
    do
        reaped = waitpid(-1, NULL, WNOHANG);
    while (reaped > 0);
    return reaped == 0;
}

static bool run_goes_on(pid_t group)
{
    return any_child_lives() && (!daemons_remain || kill(-group, 0) == 0);
}

void leftovers_settle(pid_t group, double grace, LaunchResult *result)
{
    result->left_running = run_goes_on(group);
    if (!result->left_running)
        return;
    double start = monotonic_seconds();
    while (run_goes_on(group) && monotonic_seconds() - start < grace)
        usleep(1000);
    result->lingered = monotonic_seconds() - start;
    result->leftovers_killed = grace > 0 && kill(-group, SIGKILL) == 0;
    for (int tries = 0; result->leftovers_killed && any_child_lives() && tries < 1000; tries++)
        if (kill(-group, 0) != 0 || usleep(1000) != 0)
            break;
    daemons_remain = any_child_lives();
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

static void kill_children(void)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process > 0 && parent_of(process) == getpid())
            kill(process, SIGKILL);
    }
    closedir(processes);
}

void leftovers_kill_all(void)
{
    /* Each death hands us the next generation. The limit is for those we may not kill. */
    double start = monotonic_seconds();
    while (any_child_lives() && monotonic_seconds() - start < 3) {
        kill_children();
        usleep(1000);
    }
}
