/* Puts the terminal back as it was, after a run that could reach it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <termios.h>

typedef struct {
    bool is_saved;
    int terminal;
    struct termios modes;
} TerminalModes;

TerminalModes terminal_modes_save(void);
/* Turns Ctrl-C back on, if the run has turned it off. */
void terminal_modes_keep_signals(const TerminalModes *saved);
void terminal_modes_restore(TerminalModes *saved);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TerminalModes, terminal_modes_restore)
