/* Times one stretch, after a library has read the same clock a million times. */
#include <stdio.h>
#include <time.h>

static volatile double sink;

__attribute__((noinline)) static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

__attribute__((noinline)) static void poll_clock(void)
{
    for (int i = 0; i < 1000000; i++)
        sink = now();
}

__attribute__((noinline)) static void work(void)
{
    for (int i = 0; i < 10000000; i++)
        sink = sink * 0.5 + 1;
}

int main(void)
{
    poll_clock();
    double start = now();
    work();
    double seconds = now() - start;
    poll_clock();
    printf("%.3f ms\n", 1e3 * seconds);
}
