/* Ctrl-Z and other stops of benchwhy itself. */
#pragma once

#include <sys/types.h>

/* From here on, stops are noticed. */
void pause_catch(void);
/* How many have ended. Whatever was timed while this changed is void. */
int pause_count(void);
/* Monotonic seconds, less those spent stopped. SIGSTOP gives no warning, so such a stop is taken
 * to have begun at the last call of this. */
double unpaused_seconds(void);

/* The process gets SIGTSTP before we stop, and SIGCONT when we go on. */
void pause_add_follower(pid_t process);
void pause_remove_follower(pid_t process);
