#include "support/saved.h"

#include "formats/read.h"

#include <glob.h>
#include <string.h>

#define FOLDER SOURCE_FOLDER "/tests/records/"
#define ENDING ".json.gz"

GPtrArray *saved_names(void)
{
    glob_t found;
    g_assert_cmpint(glob(FOLDER "*/*" ENDING, 0, NULL, &found), ==, 0);
    GPtrArray *names = texts_new();
    for (size_t i = 0; i < found.gl_pathc; i++)
        texts_add(names, "%.*s", (int)(strlen(found.gl_pathv[i]) - strlen(FOLDER ENDING)),
                  found.gl_pathv[i] + strlen(FOLDER));
    globfree(&found);
    return names;
}

Record *saved_record(const char *name)
{
    g_autofree char *path = g_strconcat(FOLDER, name, ENDING, NULL), *text = NULL;
    g_autoptr(GError) error = NULL;
    g_spawn_sync(NULL, (char *[]){"gzip", "-dc", path, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                 &text, NULL, NULL, &error);
    g_assert_no_error(error);
    Record *record = formats_read(name, text, strlen(text), DECIMAL_UNKNOWN, &error);
    g_assert_no_error(error);
    g_assert(record);
    return record;
}
