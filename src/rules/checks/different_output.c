#include "model/observations/runs.h"
#include "rules/rule.h"

static void show_first_difference(Case *c, Finding *finding, const Runs *base, const Runs *own)
{
    g_auto(GStrv) before = g_strsplit(base->output_start, "\n", -1);
    g_auto(GStrv) after = g_strsplit(own->output_start, "\n", -1);
    size_t line = 0;
    while (before[line] && after[line] && g_str_equal(before[line], after[line]))
        line++;
    if (!before[line] && !after[line])
        return;
    Evidence *table = evidence_add(finding->evidence, EVIDENCE_TABLE, "%s", "");
    g_autofree char *heading = g_strdup_printf("line %zu", line + 1);
    evidence_row(table, "command", heading, NULL);
    evidence_row(table, case_name(c, base->subject).text, before[line] ? before[line] : "(none)",
                 NULL);
    evidence_row(table, case_name(c, own->subject).text, after[line] ? after[line] : "(none)",
                 NULL);
}

static void check(Case *c, int subject)
{
    const Runs *base = record_find(c->record, &runs_schema, 0, "");
    const Runs *own = record_find(c->record, &runs_schema, subject, "");
    if (subject == 0 || !base || !own || *record_subject(c->record, 0)->failure)
        return;
    if (!*base->output_digest || !*own->output_digest) {
        case_report(c, OUTCOME_NOT_CHECKED, "the output was not read; use --output pipe");
    } else if (base->output_varies || own->output_varies) {
        case_report(c, OUTCOME_NOT_CHECKED, "the output differs from run to run anyway");
    } else if (!g_str_equal(base->output_digest, own->output_digest)) {
        Finding *finding = case_report(c, OUTCOME_CONFIRMED, "%s and %s print different results",
                                       case_name(c, 0).text, case_name(c, subject).text);
        show_first_difference(c, finding, base, own);
        text_set(&finding->meaning, "they may not be doing the same job");
    } else if (*own->output_start) {
        case_report(c, OUTCOME_RULED_OUT, "the same, times and rates aside");
    }
}

const Rule rule_different_output = {
    .name = "different-output",
    .rank = RANK_CONTEXT,
    .jobs = IN_JOB(JOB_EXPLAIN),
    .summary = "The commands print different results, so may not do the same work",
    .help = "Each command prints the same thing in every run, and the two do not agree, even with "
            "times and rates set aside. A faster program that gives another answer may have "
            "skipped part of the job.\n"
            "If the difference is a version or a name, or you meant the inputs to differ, it does "
            "not matter. Of a long output, the first 768 KiB and the last 128 KiB are compared.",
    .on_subject = check,
};
