#include "base/error.h"

GQuark benchwhy_error_quark(void)
{
    return g_quark_from_static_string("benchwhy-error");
}

void error_set(GError **error, ErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(BENCHWHY_ERROR, (int)code, format, arguments));
    va_end(arguments);
}

bool error_is(const GError *error, ErrorCode code)
{
    return g_error_matches(error, BENCHWHY_ERROR, (int)code);
}
