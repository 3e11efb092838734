#include "diagnosis/answer.h"
#include "model/observations/peak.h"

static const char *meaning_of(const char *name)
{
    static const char *const meanings[][2] = {
        {"fma-f64", "multiply-adds, double"},       {"fma-f32", "multiply-adds, single"},
        {"mixed-f64", "with extra adds, double"},   {"mixed-f32", "with extra adds, single"},
        {"triad-memory", "a = b + 3c, no cache"},   {"read-l1", "loads, nearest cache"},
        {"access-l1", "loads and stores, in cache"}};
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (g_str_equal(meanings[i][0], name))
            return meanings[i][1];
    return "";
}

static Phrase figure_in_words(double value, const char *unit)
{
    return g_str_equal(unit, "Hz") ? spell_quantity(value / 1e9, "GHz")
                                   : spell_quantity(value, unit);
}

void answer_for_peak(Case *c)
{
    const Peak *peak = record_find(c->record, &peak_schema, NO_SUBJECT, "");
    Report *report = c->report;
    indexes_clear(&report->listed);
    if (!peak)
        return;
    Phrase most = spell_quantity(peak_figure(peak->all, "fma-f64"), "FLOP/s");
    const Finding *verdict = report->findings->len > 0 ? report->findings->pdata[0] : NULL;
    if (verdict)
        text_printf(&report->answer, "%s %s.",
                    finding_is_found(verdict) ? "No." : "It is possible:", verdict->headline);
    else
        text_printf(&report->answer, "%s can do %s in double precision.",
                    *peak->source ? "That machine" : "This machine", most.text);

    evidence_add(report->evidence, EVIDENCE_NOTE,
                 "%s = %s. A vector instruction works on several numbers at once, its lanes, and a "
                 "fused multiply-add does 2 operations on each.",
                 peak->basis, most.text);
    Evidence *table = evidence_add(report->evidence, EVIDENCE_TABLE, "%s", "");
    g_autofree char *all = g_strdup_printf("%d core%s", peak->cores, plural(peak->cores));
    evidence_row(table, "", "one core", all, "", NULL);
    FOR_EACH (const Series, series, peak->one)
        evidence_row(table, series->metric, figure_in_words(series->stated, series->unit).text,
                     figure_in_words(peak_figure(peak->all, series->metric), series->unit).text,
                     meaning_of(series->metric), NULL);
    if (*peak->source)
        evidence_add(report->evidence, EVIDENCE_NOTE,
                     "From %s. Give the clock that the cores really reach, with turbo.",
                     peak->source);
}
