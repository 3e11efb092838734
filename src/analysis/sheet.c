#include "analysis/sheet.h"

#include <math.h>

/* What relinking one perl did, with no change to any code: as a share of a row's own count, and
 * beside a small count, as a share of the instructions. */
static const struct {
    double of_count, of_instructions, of_average;
} relinking[] = {
    [ROW_WORK] = {0.0001, 0, 1.001},
    [ROW_BRANCH_MISSES] = {0.10, 0.004, 1 / 0.70},
    [ROW_CODE_MISSES] = {0.23, 0.004, 1 / 0.04},
    [ROW_DATA_MISSES] = {0.02, 0.0002, 1.05},
};

static int place_of_build(Sheet *sheet, const Record *record, const Tally *tally)
{
    FOR_EACH (const Tally, known, sheet->builds)
        if (known->build == tally->build &&
            file_of(record, known->subject) == file_of(record, tally->subject))
            return (int)known_index;
    g_ptr_array_add(sheet->builds, (void *)tally);
    return (int)sheet->builds->len - 1;
}

Sheet sheet_of(const Record *record)
{
    Sheet sheet = {g_ptr_array_new(), g_ptr_array_new(), .margin = record->margin};
    g_autoptr(GPtrArray) tallies = g_ptr_array_new();
    bool has_tests = false;
    FOR_EACH (Tally, tally, record->observations) {
        if (tally->schema != &tally_schema)
            continue;
        g_ptr_array_add(tallies, tally);
        place_of_build(&sheet, record, tally);
        has_tests |= !g_str_equal(tally->key, AVERAGE_TEST);
        sheet.is_relative |= tally->is_relative;
    }
    g_autoptr(GHashTable) tests = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Tally, tally, tallies) {
        if ((has_tests && g_str_equal(tally->key, AVERAGE_TEST)) ||
            tally->is_relative != sheet.is_relative)
            continue;
        if (!g_hash_table_contains(tests, tally->key)) {
            g_hash_table_insert(tests, tally->key, GINT_TO_POINTER(sheet.tests++));
            g_ptr_array_set_size(sheet.cells, sheet.tests * (int)sheet.builds->len);
        }
        sheet.cells->pdata[GPOINTER_TO_INT(g_hash_table_lookup(tests, tally->key)) *
                               (int)sheet.builds->len +
                           place_of_build(&sheet, record, tally)] = tally;
    }
    return sheet;
}

void sheet_clear(Sheet *sheet)
{
    g_ptr_array_unref(sheet->cells);
    g_ptr_array_unref(sheet->builds);
}

const Tally *sheet_cell(const Sheet *sheet, int test, int build)
{
    return sheet->cells->pdata[test * (int)sheet->builds->len + build];
}

const Tally *sheet_build(const Sheet *sheet, int build)
{
    return sheet->builds->pdata[build];
}

static double cycles_of(const Tally *tally)
{
    double cycles = 0;
    for (int row = 0; row < ROW_COUNT; row++)
        cycles += row_names[row].penalty * fmax(0, tally->counts.at[row]);
    return cycles;
}

static double floor_of(const Tally *first, int row)
{
    RowKind kind = row_names[row].kind;
    double usual = fmax(relinking[kind].of_count * first->counts.at[row],
                        relinking[kind].of_instructions * first->counts.at[ROW_IR]);
    if (first->floors.count == 0)
        return usual;
    /* A few moves find less than the whole range, and moving a few functions less than relinking.
     */
    bool is_address_bound = kind == ROW_BRANCH_MISSES || kind == ROW_CODE_MISSES;
    return fmax(2 * first->floors.at[row],
                is_address_bound ? usual / (first->floors_move_code ? 2 : 1) : 0);
}

static Weight weight_of_percentage(const Sheet *sheet, const Swing *swing, double largest)
{
    RowKind kind = row_names[swing->row].kind;
    if (kind == ROW_WORK)
        return largest >= sheet->margin ? SWING_MATTERS : SWING_STEADY;
    if (fabs(log(swing->ratio)) < 0.02)
        return SWING_STEADY;
    return fabs(log(swing->ratio)) <= log(relinking[kind].of_average) ? SWING_NOISE : SWING_UNCLEAR;
}

Swing swing_between(const Sheet *sheet, int row, int from, int to)
{
    Swing swing = {row, from, to, NAN, 0, SWING_ABSENT, 0, false};
    double sums[2] = {0}, tests = 0, largest = -1;
    bool matters = false, beyond_floor = false;
    for (int test = 0; test < sheet->tests; test++) {
        const Tally *before = sheet_cell(sheet, test, from), *after = sheet_cell(sheet, test, to),
                    *first = sheet_cell(sheet, test, 0);
        if (!before || !after || !first)
            continue;
        double change = after->counts.at[row] - before->counts.at[row];
        if (!isfinite(change))
            continue;
        double scale = sheet->is_relative ? 1 : fmax(before->counts.at[ROW_IR], 1);
        double cost = change * row_names[row].penalty / fmax(cycles_of(before), 1);
        double size = row_names[row].kind == ROW_WORK || sheet->is_relative
                          ? fabs(change) / fmax(before->counts.at[row], 1e-9)
                          : fabs(cost);
        /* Subtracting two runs can leave a count just under zero. */
        sums[0] += fmax(0, before->counts.at[row]) / scale;
        sums[1] += fmax(0, after->counts.at[row]) / scale;
        swing.cost += cost;
        tests++;
        beyond_floor |= fabs(change) > floor_of(first, row);
        matters |= fabs(change) > floor_of(first, row) && size >= sheet->margin &&
                   fabs(change) >= 1e-4 * scale;
        swing.is_floor_measured = first->floors.count > 0;
        swing.test = size > largest ? test : swing.test;
        largest = fmax(largest, size);
    }
    if (tests == 0)
        return swing;
    swing.ratio = sums[0] == sums[1] ? 1 : sums[1] / sums[0];
    swing.cost = sheet->is_relative ? NAN : swing.cost / tests;
    if (sheet->is_relative)
        swing.weight = weight_of_percentage(sheet, &swing, largest);
    else if (matters)
        swing.weight = SWING_MATTERS;
    else
        swing.weight = fabs(log(swing.ratio)) < 0.02 ? SWING_STEADY
                                                     : (beyond_floor ? SWING_CHEAP : SWING_NOISE);
    return swing;
}

static bool outweighs(Swing one, Swing other)
{
    return one.weight != other.weight ? one.weight > other.weight
                                      : fabs(log(one.ratio)) > fabs(log(other.ratio));
}

Swing largest_swing(const Sheet *sheet, int row)
{
    Swing largest = swing_between(sheet, row, 0, 0);
    for (int build = 1; build < (int)sheet->builds->len; build++) {
        Swing swing = swing_between(sheet, row, 0, build);
        largest = build == 1 || outweighs(swing, largest) ? swing : largest;
    }
    return largest;
}

Swing step_behind(const Sheet *sheet, Swing swing)
{
    for (int build = 1; build <= swing.to; build++) {
        Swing step = swing_between(sheet, swing.row, build - 1, build);
        if (step.weight == SWING_MATTERS && log(step.ratio) / log(swing.ratio) > 0.6)
            return step;
    }
    return swing;
}
