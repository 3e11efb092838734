/* Three timed stages. With -DCHANGED, one does more work and another starts to wait. */
#include "clock.h"
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#ifdef CHANGED
enum { PASSES = 12, PAUSE_US = 20000 };
#else
enum { PASSES = 2, PAUSE_US = 0 };
#endif

static volatile uint64_t sink;

#define STAGE(name, salt)                                                                          \
    __attribute__((noinline)) static uint64_t name(long steps)                                     \
    {                                                                                              \
        uint64_t state = sink;                                                                     \
        while (steps--)                                                                            \
            state = state * 6364136223846793005u + (state >> salt);                                \
        return state;                                                                              \
    }
STAGE(decode, 7)
STAGE(filter, 11)
STAGE(encode, 13)

int main(void)
{
    double start = now_ms();
    sink = decode(3000000);
    double decoded = now_ms();
    sink = filter(PASSES * 1000000L);
    double filtered = now_ms();
    sink = encode(2000000);
    if (PAUSE_US > 0)
        usleep(PAUSE_US);
    double encoded = now_ms();
    printf("decode: %.3f ms\nfilter: %.3f ms\nencode: %.3f ms\n", decoded - start,
           filtered - decoded, encoded - filtered);
}
