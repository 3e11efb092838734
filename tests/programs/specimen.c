/* Functions to look inside. -DSHIFTED moves them all, and -DEDITED changes `scramble` alone. */
#include <stdio.h>

#ifdef EDITED
#define SALT 77
#else
#define SALT 55
#endif

#ifdef SHIFTED
volatile unsigned spare_data[300] = {1};
unsigned spare_code(unsigned x)
{
    return x * spare_data[x] + spare_data[x / 3] / spare_data[7];
}
#endif

volatile unsigned seed = 3;

static inline unsigned scramble(unsigned x)
{
    return (x + SALT) * x; /* the inlined line */
}

static inline unsigned fold(unsigned x)
{
    return x ^ x >> 7;
}

__attribute__((noinline)) unsigned host(unsigned rounds)
{
    unsigned x = seed;
    for (unsigned i = 0; i < rounds; i++)
        x = fold(scramble(x)); /* the calling line */
    return x;
}

__attribute__((noinline)) unsigned caller(unsigned rounds)
{
    puts("called");
    return host(rounds) + seed;
}

int main(int count, char **words __attribute__((unused)))
{
    return caller((unsigned)count) == 1;
}
