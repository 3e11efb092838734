#include "probes/sample/spool_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

Spool *spool_new(const char *path, GError **error)
{
    int file = open(path, O_RDWR | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    SpoolStatus empty = {.size = sizeof empty};
    SpoolStatus *status =
        file >= 0 && write(file, &empty, sizeof empty) == sizeof empty
            ? mmap(NULL, sizeof empty, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
            : MAP_FAILED;
    if (status != MAP_FAILED)
        return g_memdup2(&(Spool){g_strdup(path), file, status}, sizeof(Spool));
    error_set(error, ERROR_FAILED, "no samples can be kept: %s", spool_failure_cause(errno).text);
    if (file >= 0) {
        close(file);
        unlink(path);
    }
    return NULL;
}

void spool_free(Spool *spool)
{
    munmap(spool->status, sizeof *spool->status);
    close(spool->file);
    unlink(spool->path);
    g_free(spool->path);
    g_free(spool);
}

Phrase spool_failure_cause(int failure)
{
    Phrase cause;
    g_snprintf(cause.text, sizeof cause.text, "cannot write in TMPDIR (%s)", g_strerror(failure));
    return cause;
}
