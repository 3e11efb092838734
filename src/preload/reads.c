/* Lists the files that the program opens for reading. */
#include "preload/knobs.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <linux/fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

static const char *list_path;

__attribute__((constructor)) static void begin(void)
{
    list_path = getenv(READS_VARIABLE);
}

/* Apart, so that only a run that lists files needs this much stack. Its calls are raw, since a
 * thread that was cancelled in one would never get the descriptor. */
__attribute__((noinline)) static void add_to_list(int descriptor)
{
    int saved = errno;
    char link[32], path[PATH_MAX + 1];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    ssize_t length = readlink(link, path, PATH_MAX);
    int list = (int)syscall(SYS_openat, AT_FDCWD, list_path,
                            O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    path[length > 0 ? length : 0] = '\n';
    if (length > 0 && syscall(SYS_write, list, path, length + 1) < 0)
        list_path = NULL;
    syscall(SYS_close, list);
    errno = saved;
}

static int noted(int descriptor)
{
    if (list_path && descriptor >= 0)
        add_to_list(descriptor);
    return descriptor;
}

static int open_in(int folder, const char *path, int flags, va_list rest)
{
    static int (*next)(int, const char *, int, ...);
    if (!next)
        next = dlsym(RTLD_NEXT, "openat");
    int mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, int) : 0;
    int descriptor = next(folder, path, flags, mode);
    return (flags & O_ACCMODE) == O_WRONLY ? descriptor : noted(descriptor);
}

EXPORTED int openat(int folder, const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int descriptor = open_in(folder, path, flags, rest);
    va_end(rest);
    return descriptor;
}

EXPORTED int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int descriptor = open_in(AT_FDCWD, path, flags, rest);
    va_end(rest);
    return descriptor;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved names
EXPORTED FILE *fopen(const char *restrict path, const char *restrict mode)
{
    static FILE *(*next)(const char *, const char *);
    if (!next)
        next = dlsym(RTLD_NEXT, "fopen");
    FILE *file = next(path, mode);
    if (file && *mode == 'r')
        noted(fileno(file));
    return file;
}

/* On 64-bit systems these are the same functions. */
__asm__(".globl open64, openat64, fopen64\n"
        ".set open64, open\n"
        ".set openat64, openat\n"
        ".set fopen64, fopen");
