#include "rules/rule.h"
#include "rules/work/rows_that_matter.h"

static void check(Case *c)
{
    g_auto(Sheet) sheet = sheet_of(c->record);
    Swing swing;
    if (find_row_that_matters(c, &sheet, 1U << ROW_WORK, &swing))
        report_row(c, &sheet, swing, BASIS_COUNT);
}

const Rule rule_more_work_in_rows = {
    .name = "more-work", .rank = RANK_CAUSE, .aims = AIM_COUNTS, .on_record = check};
