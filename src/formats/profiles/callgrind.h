/* The profile format of valgrind's callgrind, of which cachegrind's is a part. */
#pragma once

#include "base/error.h"
#include "model/observations/counts.h"

#include <stdint.h>

typedef void InstructionSink(void *data, const char *image, uint64_t address, double count);

typedef struct {
    /* The name to file a symbol under. Functions that it maps to one name are added up. */
    char *(*rename)(const char *symbol);
    InstructionSink *on_instruction; /* optional; for files made with --dump-instr */
    void *data;
} CallgrindOptions;

/* Adds the lines of one process's file to `counts`. */
bool callgrind_read(const GPtrArray *lines, const CallgrindOptions *options, Counts *counts,
                    GError **error);
