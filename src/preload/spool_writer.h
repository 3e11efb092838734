/* Adds records to the spool. Safe in a signal handler, and in many processes at once. */
#pragma once

#include "preload/spool.h"

#include <errno.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

/* A write past `ulimit -f` would kill the writer. Samples stop early enough that the maps which
 * explain them still fit. */
static inline bool spool_reserve(SpoolStatus *status, uint64_t size, bool is_sample)
{
    struct rlimit allowed = {RLIM_INFINITY, RLIM_INFINITY};
    syscall(SYS_prlimit64, 0, RLIMIT_FSIZE, NULL, &allowed);
    uint64_t limit = allowed.rlim_cur < SPOOL_LIMIT ? allowed.rlim_cur : SPOOL_LIMIT;
    if (atomic_fetch_add(&status->size, size) + size <= (is_sample ? limit / 8 * 7 : limit))
        return true;
    atomic_fetch_sub(&status->size, size);
    return false;
}

/* `file` is open to append. The header's size is filled in from the two parts that follow it. */
static inline void spool_append(int file, SpoolStatus *status, SpoolHeader header,
                                struct iovec first, struct iovec second)
{
    header.size = (uint32_t)(first.iov_len + second.iov_len);
    struct iovec parts[] = {{&header, sizeof header}, first, second};
    uint64_t size = sizeof header + header.size;
    if (!status->failure && spool_reserve(status, size, header.kind == SPOOL_SAMPLE)) {
        long written = syscall(SYS_writev, file, parts, 3);
        if (written == (long)size)
            return;
        status->failure = written < 0 ? errno : ENOSPC;
    }
    status->lost += header.kind == SPOOL_SAMPLE;
}
