/* Spends its time below a function that the preload library stands in for, in a thread. */
#include <pthread.h>
#include <stdio.h>
#include <time.h>

static void *reopen(void *unused)
{
    char path[] = "/dev/null"; /* which AddressSanitizer surrounds with guards on the stack */
    while (clock() < CLOCKS_PER_SEC / 10)
        for (int i = 0; i < 100; i++)
            (void)fclose(fopen(path, "r"));
    return unused;
}

int main(void)
{
    pthread_t thread;
    return pthread_create(&thread, NULL, reopen, NULL) || pthread_join(thread, NULL);
}
