#include "support/test.h"

#include "base/arrays.h"

typedef struct {
    char *path;
    GTestFunc body;
} Test;

static GPtrArray *tests;

void test_register(const char *file, const char *name, GTestFunc body)
{
    const char *base = strrchr(file, '/') + 1;
    Test test = {g_strdup_printf("/%.*s/%s", (int)(strlen(base) - strlen("_test.c")), base, name),
                 body};
    if (!tests)
        tests = g_ptr_array_new();
    g_ptr_array_add(tests, g_memdup2(&test, sizeof test));
}

char *source_text(const char *path)
{
    g_autofree char *whole = g_build_filename(SOURCE_FOLDER, path, NULL);
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    g_file_get_contents(whole, &text, NULL, &error);
    g_assert_no_error(error);
    return text;
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    FOR_EACH (const Test, test, tests)
        g_test_add_func(test->path, test->body);
    return g_test_run();
}
