/* Processes that outlive the command that started them. The launcher is their subreaper. */
#pragma once

#include "launcher/protocol.h"

#include <sys/types.h>

/* Notes whether the run left any, waits up to the request's grace, then kills them. Those outside
 * `group` are spared if the command has no daemon yet, since later runs may rely on one. */
void leftovers_settle(pid_t group, const LaunchRequest *request, LaunchResult *result);

/* Collects those that have ended. Whether any child lives. */
bool leftovers_reap(void);
void leftovers_kill_all(void);
