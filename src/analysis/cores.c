#include "analysis/cores.h"

typedef struct {
    const char *names; /* between spaces; the first is the usual one */
    int lanes;         /* of doubles */
    double fused; /* multiply-adds a cycle; without FMA, multiplies that have an add beside them */
    double adds;  /* further adds that can go in the same cycle */
    double accesses; /* loads and stores of a whole vector in a cycle, at most */
    const char *source;
} Core;

#define MODEL(name) "LLVM 22's scheduling model for " name
#define RAISED(name) MODEL(name) ", with the units raised to those of the widest parts sold"

static const Core table[] = {
    {"sandybridge ivybridge", 4, 1, 0, 3, MODEL("sandybridge")},
    {"haswell broadwell", 4, 2, 0, 3, MODEL("haswell")},
    {"skylake kabylake coffeelake cometlake", 4, 2, 0, 3, MODEL("skylake")},
    {"skylake-avx512 skylake-x skylake-sp cascadelake", 8, 2, 0, 3, MODEL("skylake-avx512")},
    {"icelake-client tigerlake rocketlake", 8, 1, 0, 4,
     MODEL("icelake-server") ", which has one 512-bit unit"},
    {"icelake-server icelake", 8, 2, 0, 4, RAISED("icelake-server")},
    {"alderlake raptorlake goldencove", 4, 2, 1, 5,
     MODEL("alderlake") " (performance cores), on three vector ports"},
    {"sapphirerapids emeraldrapids", 8, 2, 0, 5, RAISED("sapphirerapids")},
    {"zen znver1 zen1 naples", 4, 1, 1, 4, MODEL("znver1")},
    {"zen2 znver2 rome", 4, 2, 2, 4, MODEL("znver2")},
    {"zen3 znver3 milan", 4, 2, 2, 3, MODEL("znver3")},
    {"zen4 znver4 genoa", 8, 1, 1, 3, MODEL("znver4")},
    {"zen5 znver5 turin", 8, 2, 2, 3, RAISED("znver5")},
    {"cortex-a72", 2, 1, 0, 2, MODEL("cortex-a72")},
    {"neoverse-n1 graviton2 altra", 2, 2, 0, 3, MODEL("neoverse-n1")},
    {"neoverse-n2", 2, 2, 0, 5, MODEL("neoverse-n2")},
    {"neoverse-v1 graviton3", 2, 4, 0, 5, MODEL("neoverse-v1")},
    {"neoverse-v2 graviton4 grace", 2, 4, 0, 5, MODEL("neoverse-v2")},
};

static const Core *core_named(const char *name, GError **error)
{
    g_autofree char *wanted = g_strdelimit(g_ascii_strdown(name, -1), " _", '-');
    g_autoptr(GPtrArray) known = texts_new();
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_auto(GStrv) names = g_strsplit(table[i].names, " ", -1);
        if (g_strv_contains((const char *const *)names, wanted))
            return &table[i];
        texts_add(known, "%s%s", i % 5 == 0 ? "\n" : "", names[0]);
    }
    g_autofree char *list = texts_join(known, " ");
    error_set(error, ERROR_USAGE, "unknown --arch '%s'; there are:%s", name, list);
    return NULL;
}

static void add_figures(GPtrArray *list, const Core *core, int cores, double hertz)
{
    double lanes = cores * hertz * core->lanes;
    series_add(list, "fma-f64", "FLOP/s")->stated = lanes * 2 * core->fused;
    series_add(list, "fma-f32", "FLOP/s")->stated = 2 * lanes * 2 * core->fused;
    series_add(list, "mixed-f64", "FLOP/s")->stated = lanes * (2 * core->fused + core->adds);
    series_add(list, "mixed-f32", "FLOP/s")->stated = 2 * lanes * (2 * core->fused + core->adds);
    series_add(list, "clock", "Hz")->stated = hertz;
    series_add(list, "access-l1", "B/s")->stated = lanes * 8 * core->accesses;
}

Peak *peak_from_table(const char *architecture, int cores, double ghz, GError **error)
{
    const Core *core = core_named(architecture, error);
    if (!core)
        return NULL;
    Peak *peak = object_new(&peak_schema);
    peak->cores = peak->threads = cores;
    add_figures(peak->one, core, 1, ghz * 1e9);
    add_figures(peak->all, core, cores, ghz * 1e9);
    text_printf(&peak->basis, "%d core%s x %g GHz x %g unit%s x %d lanes x 2", cores, plural(cores),
                ghz, core->fused, plural(core->fused), core->lanes);
    text_set(&peak->source, core->source);
    return peak;
}
