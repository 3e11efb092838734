/* Every fallible call returns false or NULL and sets a GError in this domain. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define BENCHWHY_ERROR (benchwhy_error_quark())
GQuark benchwhy_error_quark(void);

typedef enum {
    ERROR_FAILED,      /* the job could not be done */
    ERROR_USAGE,       /* the command line is wrong */
    ERROR_INTERRUPTED, /* a signal asked us to stop */
    ERROR_OUT_OF_TIME, /* it was cut off, and more time would let it finish */
} ErrorCode;

void error_set(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool error_is(const GError *error, ErrorCode code);

/* For `return FAIL(error, ...)`. Macros, so that analysers see the false. */
#define FAIL(error, ...) (error_set(error, ERROR_FAILED, __VA_ARGS__), false)
#define FAIL_USAGE(error, ...) (error_set(error, ERROR_USAGE, __VA_ARGS__), false)
