/* The handler can interrupt anything. So it makes only raw system calls, which no sanitizer checks
 * and which cannot cancel the thread, and it keeps little on the stack, which may be a small one.
 */
#include "preload/sampler.h"

#include "preload/context.h"
#include "preload/spool_writer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Ignored by default, so a program that resets its handlers loses samples and not its life. */
enum { SAMPLE_SIGNAL = SIGURG, SMALLEST_PAGE = 4096 };

static char spool_path[PATH_MAX];
static SpoolStatus *status;
static long period;
static uint64_t born;
static atomic_uint samples;
static atomic_flag is_copying_maps;

typedef struct {
    uintptr_t stack_bottom, stack_top;
    timer_t timer;
    bool has_timer;
} Thread;
static _Thread_local Thread thread __attribute__((tls_model("initial-exec")));

/* A raw call, so that a hook on the program's timers does not see it. */
static uint64_t now(void)
{
    struct timespec time;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static int open_raw(const char *path, int flags)
{
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC);
}

/* The file is opened each time: the program may close any descriptor and reuse its number. */
static void spool(SpoolKind kind, uint64_t time, struct iovec first, struct iovec second)
{
    int file = open_raw(spool_path, O_WRONLY | O_APPEND);
    if (file < 0)
        return;
    SpoolHeader header = {.kind = kind, .process = (uint32_t)syscall(SYS_getpid), .time = time};
    spool_append(file, status, header, first, second);
    syscall(SYS_close, file);
}

/* Dated just after the process began, so that earlier samples are resolved by later maps too. */
static void spool_maps(void)
{
    static char lines[SPOOL_STACK_BYTES];
    if (atomic_flag_test_and_set(&is_copying_maps))
        return;
    int maps = open_raw("/proc/self/maps", O_RDONLY);
    for (long size; maps >= 0 && (size = syscall(SYS_read, maps, lines, sizeof lines)) > 0;) {
        long whole = size;
        while (whole > 0 && lines[whole - 1] != '\n')
            whole--;
        if (whole > 0 && whole < size)
            syscall(SYS_lseek, maps, whole - size, SEEK_CUR);
        spool(SPOOL_MAPS, born + 1, (struct iovec){lines, (size_t)whole}, (struct iovec){0});
    }
    if (maps >= 0)
        syscall(SYS_close, maps);
    atomic_flag_clear(&is_copying_maps);
}

static void take_sample(int signal_number, siginfo_t *info, void *context)
{
    if (signal_number != SAMPLE_SIGNAL || info->si_code != SI_TIMER)
        return;
    int saved = errno;
    SpoolSample sample = sample_of_context(context);
    /* On a stack of the program's own making, only the current page is known to be there. */
    bool on_known_stack = sample.sp >= thread.stack_bottom && sample.sp < thread.stack_top;
    size_t size =
        on_known_stack ? thread.stack_top - sample.sp : SMALLEST_PAGE - sample.sp % SMALLEST_PAGE;
    spool(SPOOL_SAMPLE, now(), (struct iovec){&sample, sizeof sample},
          (struct iovec){(void *)sample.sp, size < SPOOL_STACK_BYTES ? size : SPOOL_STACK_BYTES});
    unsigned count = atomic_fetch_add(&samples, 1) + 1;
    if ((count & (count - 1)) == 0 || count % 256 == 0)
        spool_maps();
    errno = saved;
}

/* On the thread's CPU clock: a signal by the wall clock would cut the program's sleeps short. */
static void start_timer(void)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SAMPLE_SIGNAL};
    event._sigev_un._tid = gettid();
    struct itimerspec times = {{period / 1000000000, period % 1000000000}, {0, 1000}};
    thread.has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &thread.timer) == 0;
    if (thread.has_timer)
        timer_settime(thread.timer, 0, &times, NULL);
}

void sampler_enter_thread(void)
{
    pthread_attr_t attributes;
    if (period == 0 || pthread_getattr_np(pthread_self(), &attributes) != 0)
        return;
    void *bottom = NULL;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    thread.stack_bottom = (uintptr_t)bottom;
    thread.stack_top = thread.stack_bottom + size;
    start_timer();
}

void sampler_leave_thread(void)
{
    if (thread.has_timer)
        timer_delete(thread.timer);
    thread.has_timer = false;
}

static void enter_process(void)
{
    born = now();
    samples = 0;
    atomic_flag_clear(&is_copying_maps);
    spool(SPOOL_EXEC, born, (struct iovec){0}, (struct iovec){0});
    start_timer();
}

static bool map_status(const char *path)
{
    int file = open_raw(path, O_RDWR);
    if (file < 0)
        return false;
    status = mmap(NULL, sizeof *status, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    syscall(SYS_close, file);
    return status != MAP_FAILED;
}

__attribute__((constructor)) static void begin(void)
{
    const char *path = getenv(SPOOL_VARIABLE), *period_text = getenv(PERIOD_VARIABLE);
    if (!path || !period_text || !map_status(path))
        return;
    snprintf(spool_path, sizeof spool_path, "%s", path);
    period = strtol(period_text, NULL, 10);
    /* pthread_getattr_np would call malloc, and so move the program's heap. */
    struct rlimit stack = {0};
    getrlimit(RLIMIT_STACK, &stack);
    thread.stack_top = getauxval(AT_RANDOM);
    thread.stack_bottom = thread.stack_top - (stack.rlim_cur < 1 << 30 ? stack.rlim_cur : 1 << 30);

    struct sigaction action = {.sa_sigaction = take_sample,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    /* A handler of the program's would pile onto ours, or jump out of it. */
    sigfillset(&action.sa_mask);
    sigaction(SAMPLE_SIGNAL, &action, NULL);
    pthread_atfork(NULL, NULL, enter_process);
    enter_process();
}

__attribute__((destructor)) static void end(void)
{
    sampler_leave_thread();
    if (samples > 0)
        spool_maps();
}
