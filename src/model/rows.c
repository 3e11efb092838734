#include "model/rows.h"

const RowName row_names[ROW_COUNT] = {
    {"Ir", "Ir", "instructions", ROW_WORK, 0.5},
    {"Dr", "Dr", "memory reads", ROW_WORK, 0},
    {"Dw", "Dw", "memory writes", ROW_WORK, 0},
    {"COND", "Bc", "branches", ROW_WORK, 0},
    {"IND", "Bi", "computed jumps", ROW_WORK, 0},
    {"COND_m", "Bcm", "mispredicted branches", ROW_BRANCH_MISSES, PENALTY_BRANCH},
    {"IND_m", "Bim", "mispredicted jumps", ROW_BRANCH_MISSES, PENALTY_BRANCH},
    {"Ir_m1", "I1mr", "code misses in L1", ROW_CODE_MISSES, PENALTY_FIRST_CACHE},
    {"Dr_m1", "D1mr", "read misses in L1", ROW_DATA_MISSES, PENALTY_FIRST_CACHE},
    {"Dw_m1", "D1mw", "write misses in L1", ROW_DATA_MISSES, PENALTY_FIRST_CACHE},
    {"Ir_mm", "ILmr", "code misses to memory", ROW_CODE_MISSES, PENALTY_LAST_CACHE},
    {"Dr_mm", "DLmr", "read misses to memory", ROW_DATA_MISSES, PENALTY_LAST_CACHE},
    {"Dw_mm", "DLmw", "write misses to memory", ROW_DATA_MISSES, PENALTY_LAST_CACHE},
};

int row_named(const char *name)
{
    for (int row = 0; row < ROW_COUNT; row++)
        if (g_str_equal(row_names[row].name, name))
            return row;
    return -1;
}

int row_event(const Counts *counts, int row)
{
    FOR_EACH (const char, event, counts->events)
        if (g_str_equal(event, row_names[row].event))
            return (int)event_index;
    return -1;
}
