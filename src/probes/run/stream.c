#include "probes/run/stream.h"

#include "launcher/clock.h"
#include "probes/run/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD_BYTES = 768 * 1024, TAIL_BYTES = 128 * 1024, PIPE_BYTES = 1024 * 1024 };

static bool is_fifo(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

static int made_blocking(int file)
{
    if (file >= 0)
        fcntl(file, F_SETFL, 0);
    return file;
}

int stream_open_input(const char *path, GError **error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        error_set(error, ERROR_FAILED, "cannot read %s: %s", path, g_strerror(errno));
    /* Until a writer comes, the command would find it empty. */
    struct pollfd polls[] = {{file, POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}};
    while (file >= 0 && is_fifo(path) && poll(polls, 2, -1) < 0 && errno == EINTR) {
    }
    return made_blocking(file);
}

static int open_sink(const char *where, int own)
{
    if (g_str_equal(where, "inherit"))
        return fcntl(own, F_DUPFD_CLOEXEC, 3);
    const char *path = g_str_equal(where, "null") ? "/dev/null" : where;
    while (true) {
        int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK, 0666);
        /* There is no way to poll for a FIFO's reader. */
        if (file >= 0 || errno != ENXIO || !is_fifo(path) || !interrupt_check(NULL))
            return made_blocking(file);
        g_usleep(5000);
    }
}

bool stream_open(const char *where, int own, Stream *stream, GError **error)
{
    *stream = (Stream){-1, -1, g_string_new(""), g_string_new(""), {0}, 0};
    int ends[2];
    if (!g_str_equal(where, "pipe")) {
        stream->sink = open_sink(where, own);
    } else if (pipe2(ends, O_CLOEXEC) == 0) {
        stream->source = ends[0];
        stream->sink = ends[1];
        fcntl(stream->source, F_SETFL, O_NONBLOCK);
        /* The larger the pipe, the less the command waits for us. */
        fcntl(stream->source, F_SETPIPE_SZ, PIPE_BYTES);
    }
    return stream->sink >= 0 ||
           (interrupt_check(error) && FAIL(error, "cannot write %s: %s", where, g_strerror(errno)));
}

static void date_lines(Stream *stream, const char *bytes, size_t size)
{
    double now = monotonic_seconds();
    for (size_t i = 0; i < size; i++)
        if (bytes[i] == '\n')
            numbers_add(&stream->arrivals, now);
}

bool stream_read(Stream *stream)
{
    static _Thread_local char bytes[TAIL_BYTES];
    ssize_t got = stream->source >= 0 ? read(stream->source, bytes, sizeof bytes) : 0;
    if (got <= 0)
        return false;
    stream->size += (double)got;
    size_t for_head = MIN((size_t)got, HEAD_BYTES - stream->head->len);
    g_string_append_len(stream->head, bytes, (gssize)for_head);
    date_lines(stream, bytes, for_head);
    if (stream->tail->len > 4 * TAIL_BYTES)
        g_string_erase(stream->tail, 0, (gssize)(stream->tail->len - TAIL_BYTES));
    g_string_append_len(stream->tail, bytes + for_head, got - (gssize)for_head);
    return true;
}

void stream_finish(Stream *stream, double started, Output *output)
{
    if (stream->source < 0)
        return;
    /* No more than the pipe holds: something left running may go on writing for ever. */
    double limit = stream->size + PIPE_BYTES;
    while (stream->size < limit && stream_read(stream)) {
    }
    /* Cut to a fixed length, so that equal outputs stay equal however they were read. */
    size_t kept = MIN(stream->tail->len, TAIL_BYTES);
    const char *tail = stream->tail->str + (stream->tail->len - kept);
    g_string_append_len(stream->head, tail, (gssize)kept);
    date_lines(stream, tail, kept);
    date_lines(stream, "\n", 1);

    for (size_t i = 0; i < stream->head->len; i++)
        if (stream->head->str[i] == '\0')
            stream->head->str[i] = '\1';
    for (size_t i = 0; i < stream->arrivals.count; i++)
        stream->arrivals.at[i] -= started;
    *output = (Output){g_string_free(g_steal_pointer(&stream->head), false), stream->arrivals,
                       stream->size};
    stream->arrivals = (Numbers){0};
}

void stream_clear(Stream *stream)
{
    if (!stream->tail)
        return;
    if (stream->sink >= 0)
        close(stream->sink);
    if (stream->source >= 0)
        close(stream->source);
    if (stream->head)
        g_string_free(stream->head, true);
    g_string_free(stream->tail, true);
    numbers_clear(&stream->arrivals);
}
