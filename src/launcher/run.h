#pragma once

#include "launcher/protocol.h"

typedef struct {
    LaunchRequest request;
    bool is_hook;
    int streams[LAUNCH_STREAMS];
    char *path, *folder;
    char **arguments, **variables;
} Order;

void run_once(const Order *order, LaunchResult *result);
