#include "probes/census.h"

#include "model/observations/tally.h"
#include "probes/callgrind.h"
#include "probes/knob.h"
#include "rules/blame/samples.h"

#include <math.h>

enum { UNMOVED = -1, MOVES = 3 };

typedef struct {
    int subject, move;
    long loops;
    bool is_empty;
    double weight; /* in the subject's total */
    bool moved_code;
    Counts *counts;
    GError *error;
} Errand;

typedef struct {
    Workbench *bench;
    const Record *record;
    const Census *census;
    GArray *errands;
    gint *next;
} Clerk;

static void errand_clear(void *pointer)
{
    Errand *errand = pointer;
    g_clear_pointer(&errand->counts, object_free);
    g_clear_error(&errand->error);
}

static GArray *errands_for(const Record *record, const Census *census)
{
    GArray *errands = g_array_new(false, true, sizeof(Errand));
    g_array_set_clear_func(errands, errand_clear);
    double iterations = (double)MAX(1, census->loops[1] - census->loops[0]);
    for (int subject = 0; subject < record_subject_count(record); subject++) {
        for (int empty = 0; empty <= (census->empties->len > 0); empty++)
            for (int longer = census->loops[1] == 0; longer < 2; longer++)
                g_array_append_val(errands,
                                   ((Errand){subject, UNMOVED, census->loops[longer], empty,
                                             .weight = (empty == longer ? -1 : 1) / iterations}));
        for (int move = 0; subject % census->builds == 0 && move < (census->builds > 1 ? MOVES : 2);
             move++)
            g_array_append_val(
                errands, ((Errand){subject, move, census->loops[1], .weight = 1 / iterations}));
    }
    return errands;
}

/* Whichever of these cannot be turned is left as it is. */
static void move_layout(const Clerk *clerk, Errand *errand, Turning *turning)
{
    static const int code_offsets[MOVES] = {0, 0x1e58, 0x5a30};
    const Profile *profile = record_find(clerk->record, &profile_schema, errand->subject, "");
    const Function *hottest = profile ? hottest_function(profile) : NULL;
    int shift = page_offset(5 * errand->move);
    knob_turn(clerk->bench, clerk->record, &(Arm){errand->subject, "stack", shift, ""}, turning,
              NULL);
    knob_turn(clerk->bench, clerk->record, &(Arm){errand->subject, "heap", shift, ""}, turning,
              NULL);
    errand->moved_code =
        hottest && clerk->census->builds > 1 &&
        knob_turn(clerk->bench, clerk->record,
                  &(Arm){errand->subject, "code", code_offsets[errand->move], hottest->name},
                  turning, NULL);
}

static void *do_errands(void *data)
{
    const Clerk *clerk = data;
    for (guint place; (place = (guint)g_atomic_int_add(clerk->next, 1)) < clerk->errands->len;) {
        Errand *errand = &g_array_index(clerk->errands, Errand, place);
        g_autofree char *doing =
            g_strdup_printf("counting under valgrind, %u of %u", place + 1, clerk->errands->len);
        lab_announce(&clerk->bench->lab, doing,
                     2 * counting_seconds(clerk->record, errand->subject) *
                         (clerk->errands->len - place) / clerk->census->jobs);
        g_auto(Turning) turning = turning_new();
        if (errand->move != UNMOVED)
            move_layout(clerk, errand, &turning);
        turning.twist.loops = errand->loops;
        turning.twist.program =
            errand->is_empty ? clerk->census->empties->pdata[errand->subject] : NULL;
        errand->counts = count_subject(
            clerk->bench, clerk->record, errand->subject,
            &(Counting){.options = simulation_options(COUNTS_SIMULATED), .twist = &turning.twist},
            clerk->bench->timeout > 0 ? 100 * clerk->bench->timeout : 1e6, &errand->error);
        if (errand->error && errand->move == UNMOVED)
            g_atomic_int_set(clerk->next, (gint)clerk->errands->len);
    }
    return NULL;
}

static bool run_errands(Workbench *bench, const Record *record, const Census *census,
                        GArray *errands, GError **error)
{
    gint next = 0;
    g_autofree Clerk *clerks = g_new0(Clerk, (size_t)census->jobs);
    g_autoptr(GPtrArray) benches = g_ptr_array_new_with_free_func((GDestroyNotify)workbench_free);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (int i = 1; i < MIN(census->jobs, (int)errands->len); i++) {
        Workbench *own = workbench_beside(bench);
        if (!own)
            break;
        g_ptr_array_add(benches, own);
        clerks[i] = (Clerk){own, record, census, errands, &next};
        g_ptr_array_add(threads, g_thread_new("count", do_errands, &clerks[i]));
    }
    do_errands(&(Clerk){bench, record, census, errands, &next});
    FOR_EACH (GThread, thread, threads)
        g_thread_join(thread);
    for (guint i = 0; i < errands->len; i++) {
        Errand *errand = &g_array_index(errands, Errand, i);
        if (errand->error &&
            (errand->move == UNMOVED || error_is(errand->error, ERROR_INTERRUPTED))) {
            g_propagate_prefixed_error(error, g_steal_pointer(&errand->error),
                                       "%s: ", record_subject(record, errand->subject)->name);
            return false;
        }
    }
    return true;
}

static void measure_floors(const GArray *errands, Tally *tally)
{
    for (int row = 0; row < ROW_COUNT; row++) {
        double least = NAN, most = NAN;
        int moves = 0;
        for (guint i = 0; i < errands->len; i++) {
            const Errand *errand = &g_array_index(errands, Errand, i);
            if (errand->subject != tally->subject || errand->move == UNMOVED || !errand->counts)
                continue;
            double count = errand->weight * count_of(&errand->counts->totals,
                                                     (size_t)row_event(errand->counts, row));
            least = fmin(least, count);
            most = fmax(most, count);
            tally->floors_move_code = errand->moved_code;
            moves++;
        }
        if (moves > 1)
            numbers_add(&tally->floors, most - least);
    }
}

/* A table must not look fine when the counts are of something else. */
static bool is_believable(const Record *record, const Census *census, const Tally *tally,
                          double whole_run, GError **error)
{
    const char *name = record_subject(record, tally->subject)->name;
    double wall = record_typical(record, tally->subject, "wall"),
           instructions = tally->counts.at[ROW_IR];
    if (census->loops[1] == 0 && wall > 0.05 && whole_run < 2e7 * wall)
        return FAIL(error,
                    "%s: only %s instructions were counted in a run of %s, so the work is "
                    "elsewhere: in the kernel, in waiting, or "
                    "behind a wrapper that hands it to a server or a setuid program",
                    name, spell_count(whole_run).text, spell_seconds(wall).text);
    if (census->loops[1] > 0 && !(instructions >= 1))
        return FAIL(error, "%s: more {loops} ran no more instructions%s", name,
                    census->empties->len > 0 ? " than the --empty command's did" : "");
    if (tally->floors.count > 0 &&
        tally->floors.at[ROW_IR] > fmax(0.01, record->margin) * instructions)
        return FAIL(error,
                    "%s: its counts do not repeat; the instructions vary by %s from run to run. "
                    "Look for threads, clocks and random seeds, or "
                    "allow that much with --margin",
                    name, spell_share(tally->floors.at[ROW_IR] / instructions).text);
    return true;
}

static bool enter_subject(Record *record, const Census *census, const GArray *errands, int subject,
                          GError **error)
{
    Counts *total = record_observe(record, &counts_schema, subject, "");
    double whole_run = 0;
    for (guint i = 0; i < errands->len; i++) {
        const Errand *errand = &g_array_index(errands, Errand, i);
        if (errand->subject == subject && errand->move == UNMOVED) {
            counts_add_scaled(total, errand->counts, errand->weight);
            whole_run = fmax(whole_run, count_of(&errand->counts->totals, 0));
        }
    }
    const Subject *named = record_subject(record, subject);
    Tally *tally = tally_add(record, subject, facts_get(named->facts, "test"),
                             subject % census->builds, facts_get(named->facts, "build"));
    tally_fill(tally, total);
    measure_floors(errands, tally);
    return is_believable(record, census, tally, whole_run, error);
}

bool census_take(Workbench *bench, Record *record, const Census *census, GError **error)
{
    g_autoptr(GArray) errands = errands_for(record, census);
    guint known = record->observations->len;
    bool is_taken = run_errands(bench, record, census, errands, error);
    for (int subject = 0; is_taken && subject < record_subject_count(record); subject++)
        is_taken = enter_subject(record, census, errands, subject, error);
    if (!is_taken)
        g_ptr_array_set_size(record->observations, (int)known);
    FOR_EACH (const Tally, tally, record->observations)
        if (tally->schema == &tally_schema)
            tally_publish(record, tally);
    return is_taken;
}
