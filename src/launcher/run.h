#pragma once

#include "launcher/protocol.h"

typedef struct {
    LaunchRequest request;
    int streams[LAUNCH_STREAMS];
    char *path, *folder;
    char **arguments, **variables;
} Order;

/* Makes the signals that mean "stop" kill the current run, and spare the launcher. */
void run_catch_signals(void);
void run_once(const Order *order, LaunchResult *result);
