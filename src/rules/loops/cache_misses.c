#include "model/rows.h"
#include "rules/loops/misses.h"
#include "rules/rule.h"
#include "rules/work/rows_that_matter.h"

static const unsigned KINDS = 1U << ROW_CODE_MISSES | 1U << ROW_DATA_MISSES;

/* If a cache of the same size with far more ways loses the misses, room was never the trouble. */
static bool is_set_conflict(Case *c, Measure measure, int row)
{
    const Counts *usual = own_counts(c->record, measure, COUNTS_SIMULATED);
    bool is_first_level = row >= 0 && row_names[row].kind == ROW_DATA_MISSES &&
                          row_names[row].penalty == PENALTY_FIRST_CACHE;
    c->asker.chance = 0.05;
    if (usual && is_first_level)
        case_ask(c, &counts_schema, c->subject, COUNTS_MANY_WAYS);
    const Counts *wide =
        usual && is_first_level ? own_counts(c->record, measure, COUNTS_MANY_WAYS) : NULL;
    return wide && count_of(&wide->totals, (size_t)row_event(wide, row)) <
                       0.4 * count_of(&usual->totals, (size_t)row_event(usual, row));
}

static void check_contrast(Case *c, const Contrast *contrast)
{
    int row = -1;
    Finding *finding = check_misses(c, contrast, KINDS, "cache misses", &row);
    if (!finding)
        return;
    if (is_set_conflict(c, contrast->sides[SLOW], row)) {
        evidence_add(
            finding->evidence, EVIDENCE_NOTE,
            "in a cache of the same size with 128 ways they go, so this is a set conflict");
        text_set(&finding->meaning, "the data would fit, but addresses a large power of two apart "
                                    "compete for the same few places in the cache");
        text_set(&finding->advice,
                 "change the power-of-two stride: pad each row or element by 64 bytes");
    } else {
        text_set(&finding->meaning, "the slower one does the same work, but waits for memory");
        text_set(
            &finding->advice,
            "walk the data in the order it is stored, make it smaller, or work on it in blocks");
    }
}

static void check_rows(Case *c)
{
    check_missed_rows(c, KINDS);
}

const Rule rule_cache_misses = {
    .name = "cache-misses",
    .rank = RANK_CAUSE,
    .is_suspect = true,
    .aims = AIM_CAUSE,
    .as_stall = "cache misses",
    .summary = "A function misses the cache more, for about the same work",
    .help =
        "A cache holds recently used memory close to the processor; a miss costs about 10 cycles "
        "from the nearest, L1, and 100 or more from the last. The rule fires when the extra "
        "misses, "
        "at those prices, could cost three tenths of the gap, or in a table of counts 1% of the "
        "whole and more than layout alone moves them.\n"
        "Reads that newly miss L1 in large numbers are allowed up to 400 cycles, since the "
        "simulation cannot tell how far each really goes. Without hardware counters the misses are "
        "simulated by valgrind, with 32 KiB first-level "
        "caches, an 8 MiB last one and no prefetching, so the finding is only likely.",
    .on_contrast = check_contrast,
};
const Rule rule_cache_misses_in_rows = {
    .name = "cache-misses", .rank = RANK_CAUSE, .aims = AIM_COUNTS, .on_record = check_rows};
