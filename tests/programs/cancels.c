/* Cancels threads that hold a lock wherever POSIX says that they cannot be cancelled. */
#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>
#include <time.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_int is_cancelled;

static void *work(void *unused)
{
    pthread_mutex_lock(&lock);
    while (!is_cancelled) {
    }
    for (clock_t until = clock() + CLOCKS_PER_SEC / 20; clock() < until;)
        for (volatile int i = 0; i < 50000; i++) {
        }
    pthread_mutex_unlock(&lock);
    pthread_testcancel();
    return unused;
}

int main(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_cancel(thread);
    is_cancelled = 1;
    pthread_join(thread, NULL);
    return pthread_mutex_trylock(&lock) != 0;
}
