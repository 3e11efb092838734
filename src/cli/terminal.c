#include "cli/terminal.h"

#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

int terminal_width(int descriptor)
{
    struct winsize size = {0};
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
        return 80;
    return CLAMP(size.ws_col, 40, 80);
}

Style terminal_style(void)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return (Style){
        .width = terminal_width(STDOUT_FILENO),
        .colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
                  g_strcmp0(g_getenv("TERM"), "dumb") != 0,
        .ascii = !g_get_charset(NULL),
    };
}

bool terminal_print(const char *text, GError **error)
{
    if (fputs(text, stdout) == EOF || fflush(stdout) != 0)
        return FAIL(error, "cannot write to standard output: %s", g_strerror(errno));
    return true;
}

void terminal_complain(const char *message)
{
    g_auto(GStrv) lines = g_strsplit(message, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *printable = text_printable(*line);
        fprintf(stderr, "%s%s\n", line == lines ? "benchwhy: " : "  ", printable);
    }
}
