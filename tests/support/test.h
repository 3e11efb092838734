/* TEST(name) { ... } registers a GLib test as /FILE/name. */
#pragma once

#include "base/text.h"

#include <math.h>
#include <string.h>

void test_register(const char *file, const char *name, GTestFunc body);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        test_register(__FILE__, #name, name);                                                      \
    }                                                                                              \
    static void name(void)

#define ASSERT_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            g_error("%s:%d: no \"%s\" in:\n%s", __FILE__, __LINE__, part, text);                   \
    } while (0)

#define ASSERT_NEAR(value, expected, tolerance)                                                    \
    g_assert_cmpfloat_with_epsilon(value, expected, tolerance)

/* The text of a file, by its path from the project's root. */
char *source_text(const char *path);
