#include "model/observation.h"

#define ROW(name) extern const Schema name##_schema;
#include "observation_table.h"
#undef ROW

static const Schema *const kinds[] = {
#define ROW(name) &name##_schema,
#include "observation_table.h"
#undef ROW
    NULL,
};

const Schema *observation_kind(const char *name)
{
    for (const Schema *const *kind = kinds; *kind; kind++)
        if (g_str_equal((*kind)->name, name))
            return *kind;
    return NULL;
}
