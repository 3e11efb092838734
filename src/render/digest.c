#include "render/digest.h"

static void aside_clear(void *aside)
{
    g_free(((Aside *)aside)->text);
}

static void add_asides(GArray *asides, const Report *report, Outcome outcome, const char *label)
{
    g_autoptr(GPtrArray) reasons = texts_new();
    FOR_EACH (const Finding, finding, report->findings) {
        if (finding->outcome != outcome || texts_contain(reasons, finding->headline))
            continue;
        g_autoptr(GPtrArray) rules = texts_new();
        FOR_EACH (const Finding, other, report->findings)
            if (other->outcome == outcome && g_str_equal(other->headline, finding->headline))
                texts_add(rules, "%s", other->rule);
        Aside aside = {reasons->len == 0 ? label : "", texts_join(rules, ", "), finding};
        text_append(&aside.text, ": %s", finding->headline);
        g_array_append_val(asides, aside);
        texts_add(reasons, "%s", finding->headline);
    }
}

GArray *asides_of(const Report *report)
{
    GArray *asides = g_array_new(false, false, sizeof(Aside));
    g_array_set_clear_func(asides, aside_clear);
    add_asides(asides, report, OUTCOME_INCONCLUSIVE, "inconclusive");
    add_asides(asides, report, OUTCOME_RULED_OUT, "ruled out");
    add_asides(asides, report, OUTCOME_NOT_CHECKED, "not checked");
    return asides;
}

GPtrArray *findings_shown(const Report *report, bool everything, char **rest)
{
    GPtrArray *shown = g_ptr_array_new();
    g_autoptr(GPtrArray) hidden = texts_new();
    int count = 0;
    FOR_EACH (Finding, finding, report->findings) {
        if (!finding_is_found(finding))
            continue;
        if (count++ < FEW_FINDINGS || everything)
            g_ptr_array_add(shown, finding);
        else if (!texts_contain(hidden, finding->rule))
            texts_add(hidden, "%s", finding->rule);
    }
    if (rest)
        *rest = texts_join(hidden, ", ");
    if (rest && hidden->len > 0)
        text_append(rest, " (%d more; --all shows them)", count - FEW_FINDINGS);
    return shown;
}

char *setting_in_words(const Record *record)
{
    const char *processor = facts_get(record->facts, "processor"),
               *kernel = facts_get(record->facts, "kernel"),
               *version = facts_get(record->facts, "benchwhy");
    char *words = g_strdup_printf("benchwhy %s", version ? version : BENCHWHY_VERSION);
    if (processor && kernel)
        text_append(&words, " on %s; %s", processor, kernel);
    return words;
}
