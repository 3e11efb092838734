/* A static program loads no library, so its code is moved in a temporary copy of the file. */
#pragma once

#include "probes/knobs/relocation.h"

bool image_is_static(const Image *image);

/* Writes the program to `path`, with the relocation in a further segment. */
bool patched_program_write(const Image *image, const Relocation *relocation, unsigned offset,
                           const char *path, GError **error);
