/* A loop that is several times faster when the compiler vectorises it. */
#include <stdio.h>

static unsigned char left[8192], right[8192];

__attribute__((noinline)) void blend(unsigned char *restrict out, const unsigned char *restrict in,
                                     int n)
{
    for (int i = 0; i < n; i++)
        out[i] = (unsigned char)((out[i] + in[i] + 1) >> 1);
}

int main(int argc, char **argv)
{
    (void)argv;
    for (int i = 0; i < 8192; i++)
        right[i] = (unsigned char)(i * 7);
    for (int round = 0; round < 8000; round++)
        blend(left, right, 8191 + argc);
    printf("pixel=%d\n", left[77]);
}
