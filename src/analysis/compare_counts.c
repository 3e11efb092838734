#include "analysis/compare.h"
#include "analysis/sheet.h"

#include <math.h>

static void compare_cell(Report *report, const Sheet *sheet, const Tally *base, const Tally *own,
                         int build, bool is_by_test)
{
    const Tally *cells[] = {base, own};
    Sheet pair = {&(GPtrArray){(void **)cells, 2}, &(GPtrArray){(void **)cells, 2}, 1,
                  sheet->is_relative, sheet->margin};
    for (int row = 0; row < ROW_COUNT; row++) {
        Swing swing =
            is_by_test ? swing_between(&pair, row, 0, 1) : swing_between(sheet, row, 0, build);
        if (swing.weight == SWING_ABSENT)
            continue;
        Comparison *comparison =
            report_add_comparison(report, base->subject, own->subject, row_names[row].name);
        comparison->judged = row_names[row].penalty > 0;
        comparison->ratio = comparison->low = comparison->high = swing.ratio;
        if (swing.weight == SWING_MATTERS && fabs(log(swing.ratio)) >= log1p(sheet->margin))
            comparison->verdict = swing.ratio > 1 ? VERDICT_WORSE : VERDICT_BETTER;
        else if (fabs(log(swing.ratio)) < log1p(sheet->margin))
            comparison->verdict = VERDICT_SAME;
    }
    Interval wall = paired_log_ratio(report->record, base->subject, own->subject, "wall");
    if (isnan(wall.estimate))
        return;
    Comparison *comparison = report_add_comparison(report, base->subject, own->subject, "wall");
    comparison->pairs = (int)record_series(report->record, own->subject, "wall")->values.count;
    comparison_set(comparison, wall, BETTER_LOWER, sheet->margin);
}

bool compare_counts(Report *report, bool is_by_test)
{
    g_auto(Sheet) sheet = sheet_of(report->record);
    for (int test = 0; test < (is_by_test ? sheet.tests : MIN(1, sheet.tests)); test++)
        for (int build = 1; build < (int)sheet.builds->len; build++)
            if (sheet_cell(&sheet, test, 0) && sheet_cell(&sheet, test, build))
                compare_cell(report, &sheet, sheet_cell(&sheet, test, 0),
                             sheet_cell(&sheet, test, build), build, is_by_test);
    return sheet.tests > 0;
}
