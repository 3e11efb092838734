/* Stands in for the timer functions, and notes each call when benchwhy asks. */
#include "preload/timers.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))
#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))
#define NEXT(name)                                                                                 \
    ({                                                                                             \
        static __typeof__(name) *next;                                                             \
        next ? next : (next = dlsym(RTLD_NEXT, #name));                                            \
    })

enum { CLOCK_OF_DAY = 100, CLOCK_OF_PROCESS, CLOCK_OF_OPENMP, CLOCK_OF_MPI, BILLION = 1000000000 };

static TimerLog *timer_log;
static const char *marks;
static THREAD_LOCAL int depth, ordinal;

/* Valgrind is told to write out its counts here. */
EXPORTED __attribute__((noinline)) void benchwhy_mark(void)
{
    __asm__ volatile("");
}

static double now(void)
{
    struct timespec time;
    NEXT(clock_gettime)(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* A runtime reads the clock for its own purposes, and not the same number of times in each run. */
static bool is_runtime(void *caller)
{
    static THREAD_LOCAL void *known[2][8];
    for (int i = 0; i < 16; i++)
        if (known[i / 8][i % 8] == caller)
            return i / 8;
    Dl_info place;
    bool is = dladdr(caller, &place) &&
              (strstr(place.dli_fname, "omp.so") || strstr(place.dli_fname, "omp5.so") ||
               strstr(place.dli_fname, "malloc.so"));
    known[is][(uintptr_t)caller % 7] = caller;
    return is;
}

static int trace_from(void *caller)
{
    int trace =
        ordinal < TRACED_CALLS ? atomic_fetch_add(&timer_log->trace_count, 1) : TRACED_CALLS;
    if (trace >= TRACED_CALLS)
        return -1;
    void *returns[TRACED_FRAMES + 4];
    int count = backtrace(returns, TRACED_FRAMES + 4), first = 0;
    while (first < count && returns[first] != caller)
        first++;
    for (int i = 0; i < TRACED_FRAMES && first + i < count; i++) {
        TracedFrame *frame = &timer_log->traces[trace][i];
        Dl_info place;
        struct link_map *image = NULL;
        if (!dladdr1(returns[first + i], &place, (void **)&image, RTLD_DL_LINKMAP))
            break;
        frame->address = (uintptr_t)returns[first + i] - image->l_addr;
        if (*image->l_name || readlink("/proc/self/exe", frame->image, IMAGE_PATH_SIZE - 1) < 0)
            strncpy(frame->image, image->l_name, IMAGE_PATH_SIZE - 1);
    }
    return trace;
}

static void pass_marks(void)
{
    char *end = NULL;
    for (const char *at = marks; at && *at; at = end + (*end != '\0'))
        if (strtol(at, &end, 10) == ordinal)
            benchwhy_mark();
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static TimerCall *enter(int clock, void *caller)
{
    if (depth++ > 0 || !timer_log)
        return NULL;
    double entered = now();
    int saved = errno,
        place = is_runtime(caller) ? MOST_TIMER_CALLS : atomic_fetch_add(&timer_log->count, 1);
    if (place >= MOST_TIMER_CALLS)
        return NULL;
    int trace = marks ? -1 : trace_from(caller);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    TimerCall *call = &timer_log->calls[place];
    *call = (TimerCall){gettid(),
                        ordinal,
                        clock,
                        trace,
                        0,
                        entered,
                        0,
                        seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                        seconds_of(usage.ru_stime),
                        (double)(usage.ru_minflt + usage.ru_majflt),
                        1024 * (double)usage.ru_maxrss};
    pass_marks();
    ordinal++;
    errno = saved;
    return call;
}

static void leave(TimerCall *call, int64_t nanoseconds)
{
    depth--;
    if (call) {
        call->value = nanoseconds;
        call->left = now();
    }
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved names
EXPORTED int clock_gettime(clockid_t clock, struct timespec *time)
{
    TimerCall *call = enter(clock, __builtin_return_address(0));
    int result = NEXT(clock_gettime)(clock, time);
    leave(call, result == 0 ? time->tv_sec * BILLION + time->tv_nsec : 0);
    return result;
}

EXPORTED int timespec_get(struct timespec *time, int base)
{
    TimerCall *call = enter(CLOCK_REALTIME, __builtin_return_address(0));
    int result = NEXT(timespec_get)(time, base);
    leave(call, result ? time->tv_sec * BILLION + time->tv_nsec : 0);
    return result;
}

EXPORTED int gettimeofday(struct timeval *restrict time, void *restrict zone)
{
    TimerCall *call = enter(CLOCK_OF_DAY, __builtin_return_address(0));
    int result = NEXT(gettimeofday)(time, zone);
    leave(call, call && result == 0 ? time->tv_sec * BILLION + time->tv_usec * 1000 : 0);
    return result;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

EXPORTED clock_t clock(void)
{
    TimerCall *call = enter(CLOCK_OF_PROCESS, __builtin_return_address(0));
    clock_t ticks = NEXT(clock)();
    leave(call, ticks * (BILLION / CLOCKS_PER_SEC));
    return ticks;
}

/* The real one is out of reach if its library was loaded privately. */
static double wall_time(double (*real)(void), int clock, void *caller)
{
    TimerCall *call = enter(clock, caller);
    double seconds = real ? real() : now();
    leave(call, (int64_t)((long double)seconds * BILLION));
    return seconds;
}

EXPORTED double omp_get_wtime(void)
{
    return wall_time(NEXT(omp_get_wtime), CLOCK_OF_OPENMP, __builtin_return_address(0));
}

EXPORTED double MPI_Wtime(void)
{
    return wall_time(NEXT(MPI_Wtime), CLOCK_OF_MPI, __builtin_return_address(0));
}

__attribute__((constructor)) static void begin(void)
{
    const char *path = getenv(TIMERS_VARIABLE);
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    void *memory =
        mmap(NULL, sizeof *timer_log, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file, 0);
    close(file);
    /* The first use loads the unwinder, which must not happen between two timers. */
    backtrace((void *[1]){0}, 1);
    marks = getenv(MARKS_VARIABLE);
    timer_log = memory == MAP_FAILED ? NULL : memory;
}
