#include "support/built.h"

Image *image_built(Shell *shell, const char *source, const char *flags)
{
    static int count;
    g_autofree char *path = g_strdup_printf("%s/built%d", shell->folder, count++);
    g_autofree char *word = g_shell_quote(path);
    g_autofree char *command =
        g_strdup_printf("%s \"$SOURCE/tests/programs/%s\" %s -o %s",
                        g_str_has_suffix(source, ".cc") ? "c++" : "cc", source, flags, word);
    shell_run(shell, 0, command);
    Image *image = image_open(path, NULL);
    g_assert(image);
    return image;
}

const Symbol *symbol_named(Image *image, const char *name)
{
    const GPtrArray *parts = image_function(image, name);
    if (!parts)
        g_error("%s has no function %s", image->path, name);
    return parts->pdata[0];
}
