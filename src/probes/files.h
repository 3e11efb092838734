/* Writing files without ever leaving half of one, and scratch folders. */
#pragma once

#include "base/error.h"

/* Whether file_replace could succeed. It changes nothing. */
bool file_check_writable(const char *path, GError **error);
/* Atomic for a regular file, which keeps its mode; follows links; writes straight to a device. */
bool file_replace(const char *path, const char *text, GError **error);

/* A new private folder. */
char *scratch_folder_new(GError **error);
/* Removes a file or a whole folder, without following links. */
void tree_remove(const char *path);

/* The bytes of a file, or of standard input for "-". It refuses more than `most`, at once. */
GString *file_read(const char *path, size_t most, GError **error);
