/* The profile format of valgrind's callgrind. */
#pragma once

#include "base/error.h"
#include "model/observations/counts.h"

/* Adds one process's file to `counts`. `rename` gives the name to file a symbol under; functions
 * that it maps to one name are added up. */
bool callgrind_read(const char *text, char *(*rename)(const char *symbol), Counts *counts,
                    GError **error);
