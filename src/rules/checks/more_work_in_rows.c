#include "rules/counts/rows_that_matter.h"
#include "rules/rule.h"

static void check(Case *c)
{
    g_auto(Sheet) sheet = sheet_of(c->record);
    Swing swing;
    if (find_row_that_matters(c, &sheet, 1U << ROW_WORK, &swing))
        report_row(c, &sheet, swing, OUTCOME_CONFIRMED);
}

const Rule rule_more_work_in_rows = {
    .name = "more-work", .rank = RANK_CAUSE, .jobs = COUNT_JOBS, .on_record = check};
