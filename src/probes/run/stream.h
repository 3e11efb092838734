/* A run's standard streams. An output is sent somewhere, or read through a pipe into bounded
 * memory. */
#pragma once

#include "inquiry/lab.h"

typedef struct {
    int sink;   /* for the command */
    int source; /* for us, or -1 if it is not a pipe */
    GString *head, *tail;
    Numbers arrivals;
    double size;
} Stream;

/* A descriptor for a run's standard input, or -1. A wait for a FIFO ends at an interrupt. */
int stream_open_input(const char *path, GError **error);

/* `where` is "pipe", "null", "inherit" (for `own`, which is 1 or 2) or a file's path. */
bool stream_open(const char *where, int own, Stream *stream, GError **error);
/* Reads some of what is waiting. False if nothing was. */
bool stream_read(Stream *stream);
/* Reads the rest, and hands over what was kept, with arrivals counted from `started`. */
void stream_finish(Stream *stream, double started, Output *output);
void stream_clear(Stream *stream);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stream, stream_clear)
