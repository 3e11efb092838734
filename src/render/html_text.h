#pragma once

#include <glib.h>

/* Appends markup. Every %s is text, and is escaped. */
void html_put(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
