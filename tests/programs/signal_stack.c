/* Fails if a sampler's handler takes a kilobyte more of the signal stack than an empty one does. */
#include <signal.h>
#include <string.h>
#include <time.h>

enum { PAINT = 0x5a };
static unsigned char stack[1 << 16];

static void do_nothing(int signal_number __attribute__((unused)))
{
}

static size_t depth_reached(void)
{
    size_t untouched = 0;
    while (untouched < sizeof stack && stack[untouched] == PAINT)
        untouched++;
    return sizeof stack - untouched;
}

int main(void)
{
    memset(stack, PAINT, sizeof stack);
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_ONSTACK};
    sigfillset(&action.sa_mask);
    sigaction(SIGUSR1, &action, NULL);
    (void)raise(SIGUSR1);
    size_t least = depth_reached();
    while (clock() < CLOCKS_PER_SEC / 10)
        for (volatile int i = 0; i < 50000; i++) {
        }
    return depth_reached() > least + 1024;
}
