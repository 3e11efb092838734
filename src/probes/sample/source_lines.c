#include "probes/sample/source_lines.h"

#include "probes/run/files.h"

#include <string.h>

enum { MOST_LINES = 60, MOST_BYTES = 16 * 1024 * 1024 };

char *source_lines(const char *path, int first, int last)
{
    bool is_wanted = first >= 1 && last >= first && last - first < MOST_LINES &&
                     g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GString) text = is_wanted ? file_read(path, MOST_BYTES, NULL) : NULL;
    const char *start = text ? text->str : NULL;
    for (int line = 1; start && line < first; line++)
        start = strchr(start, '\n') ? strchr(start, '\n') + 1 : NULL;
    const char *end = start;
    for (int line = first; end && *end && line <= last; line++)
        end = strchrnul(end + (line > first), '\n');
    return start ? g_utf8_make_valid(start, end - start) : NULL;
}
