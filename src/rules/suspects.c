#include "rules/suspects.h"

static const struct {
    const char *rule, *words;
} suspects[] = {
    {"code-placement", "code layout (where a loop falls in memory)"},
    {"heap-placement", "data alignment"},
    {"cache-misses", "cache misses"},
    {"branch-misses", "mispredicted branches"},
    {"denormals", "subnormal numbers"},
    {"", "a slower instruction, or a longer chain of dependent ones"},
};

void show_stall_suspects(const Report *report, Finding *finding)
{
    g_autoptr(GPtrArray) open = texts_new();
    for (size_t i = 0; i < G_N_ELEMENTS(suspects); i++) {
        bool is_excluded = false;
        FOR_EACH (const Finding, other, report->findings)
            is_excluded |=
                other->outcome == OUTCOME_RULED_OUT && g_str_equal(other->rule, suspects[i].rule);
        if (!is_excluded)
            texts_add(open, "%s", suspects[i].words);
    }
    g_autofree char *list = texts_join(open, "; ");
    evidence_add(finding->evidence, EVIDENCE_NOTE, "suspects: %s", list);
}
