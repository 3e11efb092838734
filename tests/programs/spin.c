/* Uses that many milliseconds of processor time, nearly all of it outside the kernel. */
#include <stdlib.h>
#include <time.h>

__attribute__((noinline)) static void spin(void)
{
    for (volatile int i = 0; i < 50000; i++) {
    }
}

int main(int count, char **words)
{
    long wanted = count > 1 ? strtol(words[1], NULL, 10) : 5;
    while (clock() < wanted * (CLOCKS_PER_SEC / 1000))
        spin();
    return 0;
}
