#include "probes/probe.h"

#define ROW(name) extern const Probe probe_##name;
#include "probe_table.h"
#undef ROW

const Probe *const *probes_all(void)
{
    static const Probe *const probes[] = {
#define ROW(name) &probe_##name,
#include "probe_table.h"
#undef ROW
        NULL,
    };
    return probes;
}
