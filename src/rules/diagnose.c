#include "rules/diagnose.h"

#include "rules/answer.h"
#include "rules/compare.h"
#include "rules/rule.h"

#include <math.h>

static void apply(Case *c, const Rule *rule)
{
    c->rule = rule;
    c->subject = NO_SUBJECT;
    c->metric = "";
    if (rule->on_record)
        rule->on_record(c);

    for (int id = 0; id < record_subject_count(c->record); id++) {
        const Subject *subject = record_subject(c->record, id);
        const Series *judged = subject_judged(subject);
        Contrast contrast;
        /* A bisection explains one step, and does not audit the versions. */
        bool is_audited = c->record->job != JOB_BISECT || report_has_contrast(c->report);
        if (rule->on_subject && judged && !*subject->failure && is_audited) {
            c->subject = id;
            c->metric = judged->metric;
            rule->on_subject(c, id);
        }
        if (rule->on_contrast && contrast_with_base(c->report, id, &contrast)) {
            c->subject = contrast.slow;
            c->metric = contrast.comparison->metric;
            rule->on_contrast(c, &contrast);
        }
    }
}

static double share_of(const Finding *finding)
{
    double share = finding_figure(finding, "share");
    return isnan(share) ? 0 : share;
}

static int by_importance(const void *a, const void *b)
{
    const Finding *first = *(const Finding *const *)a, *second = *(const Finding *const *)b;
    bool both_found = finding_is_found(first) && finding_is_found(second);
    if (!both_found && first->outcome != second->outcome)
        return order_of(first->outcome, second->outcome);
    if (first->rank != second->rank)
        return order_of(first->rank, second->rank);
    if (first->outcome != second->outcome)
        return order_of(first->outcome, second->outcome);
    if ((first->subject == NO_SUBJECT) != (second->subject == NO_SUBJECT))
        return first->subject == NO_SUBJECT ? 1 : -1;
    return order_of(share_of(second), share_of(first));
}

/* A rule that found something is not also ruled out, and says anything else only once. */
static void drop_overridden(GPtrArray *findings)
{
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < findings->len;) {
        const Finding *finding = findings->pdata[i];
        g_autofree char *key = g_strdup_printf("%s %d", finding->rule, finding->outcome);
        if (finding_is_found(finding)) {
            g_hash_table_add(said, g_strdup(finding->rule));
        } else if (g_hash_table_contains(said, finding->rule) ||
                   !g_hash_table_add(said, g_steal_pointer(&key))) {
            g_ptr_array_remove_index(findings, i);
            continue;
        }
        i++;
    }
}

/* Whether another rule has confirmed the cause of most of what there is to explain. */
static bool is_settled(const Report *report, int subject, const Rule *rule)
{
    FOR_EACH (const Finding, finding, report->findings)
        if (finding->outcome == OUTCOME_CONFIRMED && finding->rank >= RANK_ROOT &&
            finding->rank <= rule->rank && finding->subject == subject &&
            share_of(finding) >= 0.7 && !g_str_equal(finding->rule, rule->name))
            return report->record->job != JOB_LAYOUT;
    return false;
}

static void drop_needless_suspects(Case *c)
{
    for (guint i = c->requests->len; i-- > 0;) {
        const Request *request = c->requests->pdata[i];
        if (request->suspect && is_settled(c->report, request->suspected, request->suspect))
            g_ptr_array_remove_index(c->requests, i);
    }
    for (guint i = c->report->findings->len; i-- > 0;) {
        const Finding *finding = c->report->findings->pdata[i];
        const Rule *rule =
            finding->outcome == OUTCOME_NOT_CHECKED ? rule_named(finding->rule) : NULL;
        if (rule && rule->is_suspect && is_settled(c->report, finding->subject, rule))
            g_ptr_array_remove_index(c->report->findings, i);
    }
}

Report *diagnose(const Record *record, GPtrArray *requests)
{
    g_autoptr(GPtrArray) wanted = requests ? g_ptr_array_ref(requests) : objects_new();
    Case c = {.record = record, .report = report_new(record), .requests = wanted};
    for (int id = 0; id < record_subject_count(record); id++)
        indexes_add(&c.report->listed, id);
    compare_subjects(c.report);

    /* In order of rank, so that a symptom can see which causes were found. */
    for (int rank = 0; rank <= RANK_CONTEXT; rank++)
        for (const Rule *const *rule = rules_all(); *rule; rule++)
            if ((int)(*rule)->rank == rank && ((*rule)->jobs & IN_JOB(record->job)))
                apply(&c, *rule);

    drop_needless_suspects(&c);
    g_ptr_array_sort(c.report->findings, by_importance);
    drop_overridden(c.report->findings);
    if (*c.report->answer || answer_for_counts(&c))
        return c.report;
    static void (*const answers[JOB_BISECT + 1])(Case * c) = {[JOB_READ] = answer_for_files,
                                                              [JOB_LAYOUT] = answer_for_layout,
                                                              [JOB_PEAK] = answer_for_peak,
                                                              [JOB_ASM] = answer_for_asm};
    (answers[record->job] ? answers[record->job] : answer_for_commands)(&c);
    return c.report;
}
