/* Processes that outlive the command that started them. The launcher is their subreaper. */
#pragma once

#include "launcher/protocol.h"

#include <sys/types.h>

/* Notes whether the run left any, waits up to `grace` seconds, then kills those in its group.
 * Daemons that left the group stay, since later runs may rely on them. */
void leftovers_settle(pid_t group, double grace, LaunchResult *result);

void leftovers_kill_all(void);
