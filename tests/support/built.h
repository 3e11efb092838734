/* Small programs, built for a test to look inside. */
#pragma once

#include "binary/image.h"
#include "support/shell.h"

/* Compiles tests/programs/`source` with those flags, to a new file in the shell's folder. */
Image *image_built(Shell *shell, const char *source, const char *flags) NEVER_NULL;
/* Fails the test unless the image has a function of that name. */
const Symbol *symbol_named(Image *image, const char *name) NEVER_NULL;
