#include "launcher/terminal.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

static int terminal = -1;
static pid_t owner; /* benchwhy's process group */
static bool is_lent, owner_was_in_front;

void terminal_set_up(bool may_lend)
{
    owner = getpgid(getppid());
    terminal = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NONBLOCK);
    if (terminal < 0 || may_lend)
        return;
    /* Not setsid, which would also put the runs in a scheduling group of their own. */
    ioctl(terminal, TIOCNOTTY);
    close(terminal);
    terminal = -1;
}

static void give_to(pid_t group)
{
    sigset_t stop, before;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTTOU);
    sigprocmask(SIG_BLOCK, &stop, &before);
    tcsetpgrp(terminal, group);
    sigprocmask(SIG_SETMASK, &before, NULL);
    is_lent = group != owner;
}

bool terminal_serve_stop(pid_t group, int signal_number)
{
    if (terminal < 0 || owner <= 1)
        return false;
    if (signal_number != SIGTSTP && tcgetpgrp(terminal) == owner) {
        give_to(group);
        kill(-group, SIGCONT);
        return true;
    }
    /* The user's shell must see the job stop. benchwhy resumes the run when it is itself resumed.
     */
    if (is_lent)
        give_to(owner);
    kill(-owner, signal_number);
    return true;
}

void terminal_before_run(void)
{
    owner_was_in_front = terminal >= 0 && tcgetpgrp(terminal) == owner;
}

void terminal_after_run(int wait_status)
{
    bool took_ctrl_c = is_lent && WIFSIGNALED(wait_status) && WTERMSIG(wait_status) == SIGINT;
    /* An interactive shell takes the terminal unasked, and may end without giving it back. */
    if (is_lent || (owner_was_in_front && kill(-tcgetpgrp(terminal), 0) != 0))
        give_to(owner);
    if (took_ctrl_c)
        kill(-owner, SIGINT);
}
