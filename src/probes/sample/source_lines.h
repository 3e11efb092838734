#pragma once

/* Those lines of a source file, from 1; NULL if it cannot be read, or they are too many. */
char *source_lines(const char *path, int first, int last);
