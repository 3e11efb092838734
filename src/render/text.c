#include "render/render.h"

#include "render/text_evidence.h"
#include "render/text_subjects.h"

enum { FEW_FINDINGS = 3, HEADLINE_COLUMN = 11, BODY_COLUMN = 13 };

static void put_next(Page *page, const Finding *finding)
{
    if (finding->next->len == 0)
        return;
    /* Never wrapped, so that it can be pasted. */
    g_autofree char *line = text_shell_line(finding->next);
    page_pad(page, 2);
    page_put(page, INK_DIM, "next");
    page_pad(page, BODY_COLUMN);
    page_put(page, INK_PLAIN, line);
    page_end_line(page);
}

static void put_finding(Page *page, const Finding *finding)
{
    page_gap(page);
    page_put(page, finding->outcome == OUTCOME_CONFIRMED ? INK_RED : INK_YELLOW,
             outcome_names[finding->outcome]);
    g_autofree char *headline = g_strdup_printf("%s: %s", finding->rule, finding->headline);
    page_wrap(page, INK_BOLD, HEADLINE_COLUMN, headline);
    page_item(page, 0, "", HEADLINE_COLUMN, finding->detail);
    page_gap(page);
    FOR_EACH (const Evidence, evidence, finding->evidence) {
        page_pad(page, 2);
        page_put(page, INK_DIM, evidence_index == 0 ? "evidence" : "");
        put_evidence(page, BODY_COLUMN, evidence);
    }
    page_item(page, 2, "so", BODY_COLUMN, finding->meaning);
    page_item(page, 2, "try", BODY_COLUMN, finding->advice);
    put_next(page, finding);
}

static void put_found(Page *page, const Report *report)
{
    int count = 0;
    g_autoptr(GPtrArray) hidden = texts_new();
    FOR_EACH (const Finding, finding, report->findings) {
        if (!finding_is_found(finding))
            continue;
        if (count++ < FEW_FINDINGS || page->style.everything)
            put_finding(page, finding);
        else if (!texts_contain(hidden, finding->rule))
            texts_add(hidden, "%s", finding->rule);
    }
    page_gap(page);
    if (hidden->len > 0) {
        g_autofree char *rules = texts_join(hidden, ", ");
        text_append(&rules, " (%d more; --all shows them)", count - FEW_FINDINGS);
        page_item(page, 0, "also found", BODY_COLUMN, rules);
    }
}

/* Rules with the same outcome for the same reason share a line. */
static void put_others(Page *page, const Report *report, Outcome outcome, const char *label)
{
    g_autoptr(GPtrArray) reasons = texts_new();
    FOR_EACH (const Finding, finding, report->findings) {
        if (finding->outcome != outcome || texts_contain(reasons, finding->headline))
            continue;
        g_autoptr(GPtrArray) rules = texts_new();
        FOR_EACH (const Finding, other, report->findings)
            if (other->outcome == outcome && g_str_equal(other->headline, finding->headline))
                texts_add(rules, "%s", other->rule);
        g_autofree char *line = texts_join(rules, ", ");
        text_append(&line, ": %s", finding->headline);
        page_item(page, 0, reasons->len == 0 ? label : "", BODY_COLUMN, line);
        put_next(page, finding);
        texts_add(reasons, "%s", finding->headline);
    }
}

char *render_text(const Report *report, Style style)
{
    Page page = {g_string_new(""), style};
    page_wrap(&page, INK_BOLD, 0, report->answer);
    put_subjects(&page, report);
    FOR_EACH (const Evidence, evidence, report->evidence) {
        page_gap(&page);
        put_evidence(&page, 2, evidence);
    }
    put_found(&page, report);
    put_others(&page, report, OUTCOME_INCONCLUSIVE, "inconclusive");
    put_others(&page, report, OUTCOME_RULED_OUT, "ruled out");
    put_others(&page, report, OUTCOME_NOT_CHECKED, "not checked");
    FOR_EACH (const char, warning, report->record->warnings)
        page_item(&page, 0, "note", BODY_COLUMN, warning);

    const Finding *first = report_found(report, NULL);
    if (first) {
        g_autofree char *more = g_strdup_printf("more: benchwhy help %s", first->rule);
        page_gap(&page);
        page_wrap(&page, INK_DIM, 0, more);
    }
    if (g_str_has_suffix(page.out->str, "\n\n"))
        g_string_truncate(page.out, page.out->len - 1);
    return g_string_free(page.out, false);
}
