#include "model/arm.h"

enum { ARM_PARTS = 4, PARTS = 2 + 2 * ARM_PARTS };

char *design_to_key(const Design *design)
{
    char *key = g_strdup_printf("%s\n%s", design->base_metric, design->other_metric);
    const Arm *arms[] = {&design->base, design->other.knob ? &design->other : &design->base};
    for (size_t i = 0; i < G_N_ELEMENTS(arms); i++)
        text_append(&key, "\n%d\n%s\n%d\n%s", arms[i]->subject, arms[i]->knob, arms[i]->value,
                    arms[i]->argument);
    return key;
}

static Arm arm_from(char **parts)
{
    return (Arm){(int)g_ascii_strtoll(parts[0], NULL, 10), parts[1],
                 (int)g_ascii_strtoll(parts[2], NULL, 10), parts[3]};
}

Design design_from_key(const char *key)
{
    GStrv parts = g_strsplit(key, "\n", PARTS);
    g_assert(g_strv_length(parts) == PARTS);
    return (Design){parts[0], parts[1], arm_from(parts + 2), arm_from(parts + 2 + ARM_PARTS),
                    parts};
}

void design_clear(Design *design)
{
    g_strfreev(design->parts);
}
