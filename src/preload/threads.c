/* Lets the library act at the start and end of every thread. */
#include "preload/sampler.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

typedef void *Routine(void *);
typedef int Create(pthread_t *, const pthread_attr_t *, Routine *, void *);

typedef struct {
    Routine *routine;
    void *argument;
} Start;

static void leave(void *unused __attribute__((unused)))
{
    sampler_leave_thread();
}

static void *run_thread(void *allocated)
{
    Start start = *(Start *)allocated;
    free(allocated);
    sampler_enter_thread();
    void *volatile result = NULL;
    pthread_cleanup_push(leave, NULL);
    result = start.routine(start.argument);
    pthread_cleanup_pop(1);
    return result;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved names
__attribute__((visibility("default"))) int pthread_create(pthread_t *thread,
                                                          const pthread_attr_t *attributes,
                                                          Routine *routine, void *argument)
{
    /* Only once: dlsym waits for any dlopen, whose constructor may be waiting for this thread. */
    static Create *_Atomic create;
    if (!create)
        create = (Create *)dlsym(RTLD_NEXT, "pthread_create");
    Start *start = malloc(sizeof *start);
    if (!start)
        return EAGAIN;
    *start = (Start){routine, argument};
    int failure = create(thread, attributes, run_thread, start);
    if (failure)
        free(start);
    return failure;
}
