#include "probes/run/terminal_modes.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_if_ours(int terminal, struct termios *modes)
{
    return tcgetpgrp(terminal) == getpgrp() && tcgetattr(terminal, modes) == 0;
}

TerminalModes terminal_modes_save(void)
{
    TerminalModes saved = {0};
    /* A pager that reads our output sets modes of its own. */
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) == 0 && S_ISFIFO(output.st_mode))
        return saved;
    saved.terminal = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NONBLOCK);
    saved.is_saved = saved.terminal >= 0 && read_if_ours(saved.terminal, &saved.modes);
    if (saved.terminal >= 0 && !saved.is_saved)
        close(saved.terminal);
    return saved;
}

void terminal_modes_keep_signals(const TerminalModes *saved)
{
    struct termios modes;
    if (!saved->is_saved || !read_if_ours(saved->terminal, &modes) ||
        !(saved->modes.c_lflag & ~modes.c_lflag & ISIG))
        return;
    modes.c_lflag |= ISIG;
    tcsetattr(saved->terminal, TCSANOW, &modes);
}

void terminal_modes_restore(TerminalModes *saved)
{
    if (!saved->is_saved)
        return;
    if (tcgetpgrp(saved->terminal) == getpgrp())
        tcsetattr(saved->terminal, TCSANOW, &saved->modes);
    close(saved->terminal);
}
