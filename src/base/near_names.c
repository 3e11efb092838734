#include "base/near_names.h"

#include "base/arrays.h"

#include <string.h>

enum { LONGEST = 64, FEW = 5 };

static int edit_distance(const char *a, const char *b)
{
    int row[LONGEST + 1], width = (int)strnlen(b, LONGEST);
    for (int j = 0; j <= width; j++)
        row[j] = j;
    for (int i = 1; i <= LONGEST && a[i - 1]; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (int j = 1; j <= width; j++) {
            int replaced = diagonal + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, 1 + MIN(row[j], row[j - 1]));
        }
    }
    return row[width];
}

char *near_names(const char *wanted, const GPtrArray *names)
{
    g_autoptr(GPtrArray) near = texts_new();
    int reach = 2 + (int)strlen(wanted) / 6;
    for (int distance = 0; distance <= reach; distance++)
        FOR_EACH (const char, name, names)
            if (near->len < FEW && !texts_contain(near, name) &&
                (edit_distance(wanted, name) == distance ||
                 (distance == reach && strstr(name, wanted))))
                texts_add(near, "%s", name);
    return texts_join(near, ", ");
}
