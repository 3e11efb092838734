#include "probes/run/subprocess.h"

#include "probes/run/interrupt.h"

#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUT, ERR, STREAMS };

/* A group, so that its own children can be ended with it. */
static void detach(void *data G_GNUC_UNUSED)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void read_until_closed(const int pipes[STREAMS], GString *const texts[STREAMS])
{
    struct pollfd polls[] = {
        {pipes[OUT], POLLIN, 0}, {pipes[ERR], POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}};
    while ((polls[OUT].fd >= 0 || polls[ERR].fd >= 0) && interrupt_check(NULL)) {
        if (poll(polls, G_N_ELEMENTS(polls), -1) < 0)
            continue;
        for (int i = 0; i < STREAMS; i++) {
            char bytes[65536];
            ssize_t got = polls[i].revents ? read(pipes[i], bytes, sizeof bytes) : 0;
            if (got > 0)
                g_string_append_len(texts[i], bytes, got);
            else if (polls[i].revents)
                polls[i].fd = -1;
        }
    }
}

GString *subprocess_output(const char *const *words, char **variables, GError **error)
{
    GPid child = 0;
    int pipes[STREAMS], status = 0;
    if (!interrupt_check(error))
        return NULL;
    if (!g_spawn_async_with_pipes(NULL, (char **)words, variables,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, detach, NULL,
                                  &child, NULL, &pipes[OUT], &pipes[ERR], NULL)) {
        error_set(error, ERROR_FAILED, "%s cannot be run; is it installed?", words[0]);
        return NULL;
    }
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(GString) complaint = g_string_new("");
    read_until_closed(pipes, (GString *const[]){out, complaint});
    if (!interrupt_check(NULL))
        kill(-child, SIGKILL);
    close(pipes[OUT]);
    close(pipes[ERR]);
    waitpid(child, &status, 0);
    if (!interrupt_check(error))
        return NULL;
    if (status == 0)
        return g_steal_pointer(&out);
    error_set(error, ERROR_FAILED, "%s", g_strchomp(complaint->str));
    return NULL;
}
