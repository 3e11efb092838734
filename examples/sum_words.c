/* PAD bytes that never run sit before sum_words() and decide whether its loop spans two lines. */
#include "clock.h"
#include <stdio.h>

int words[4000];

__attribute__((noinline, aligned(64), patchable_function_entry(PAD, PAD))) int
sum_words(const int *p, long n)
{
    int sum = 0;
    for (long i = 0; i < n; i++)
        sum += p[i];
    return sum;
}

int main(void)
{
    volatile long n = 4000;
    int sum = 0;
    for (int i = 0; i < 4000; i++)
        words[i] = i & 3;
    double start = now_ms();
    for (int round = 0; round < 20000; round++)
        sum += sum_words(words, n);
    printf("%.2f ms sum=%d\n", now_ms() - start, sum);
}
