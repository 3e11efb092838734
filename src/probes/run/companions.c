#include "probes/run/companions.h"

char *companion_path(const char *name, GError **error)
{
    static const char *const places[] = {".", "../libexec/benchwhy"};
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    if (!self)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(self);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, places[i], name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_canonicalize_filename(path, NULL);
    }
    error_set(error, ERROR_FAILED, "%s is missing: it belongs in %s or in %s/%s", name, folder,
              folder, places[1]);
    return NULL;
}
