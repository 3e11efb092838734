#include "rules/loops/misses.h"
#include "rules/rule.h"
#include "rules/work/rows_that_matter.h"

static void check_contrast(Case *c, const Contrast *contrast)
{
    int row = -1;
    Finding *finding =
        check_misses(c, contrast, 1U << ROW_BRANCH_MISSES, "mispredicted branches", &row);
    if (!finding)
        return;
    text_set(&finding->meaning,
             "the slower one does the same work, but the processor cannot guess which way a "
             "branch will go; the order of the data decides that");
    text_set(&finding->advice, "benchmark with data ordered like the real thing; to be fast either "
                               "way, sort it or compute without the branch");
}

static void check_rows(Case *c)
{
    check_missed_rows(c, 1U << ROW_BRANCH_MISSES);
}

const Rule rule_branch_misses = {
    .name = "branch-misses",
    .rank = RANK_CAUSE,
    .is_suspect = true,
    .aims = AIM_CAUSE,
    .as_stall = "mispredicted branches",
    .summary = "A function mispredicts more branches, for about the same work",
    .help = "A processor guesses which way each branch will go and runs ahead; a wrong guess costs "
            "about "
            "15 cycles. The rule fires when the extra wrong guesses could cost three tenths of the "
            "gap, "
            "or in a table of counts 1% of the whole and more than layout alone moves them.\n"
            "Without hardware counters they are simulated by valgrind, whose predictor is of about "
            "2004 "
            "and far worse than yours, so the finding is only likely.",
    .on_contrast = check_contrast,
};
const Rule rule_branch_misses_in_rows = {
    .name = "branch-misses", .rank = RANK_CAUSE, .aims = AIM_COUNTS, .on_record = check_rows};
