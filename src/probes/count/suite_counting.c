#include "probes/count/suite_counting.h"

#include "analysis/blame/samples.h"
#include "model/observations/tally.h"
#include "probes/count/callgrind.h"
#include "probes/knobs/knob.h"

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
} CountedRun;

typedef struct {
    Workbench *bench;
    const Record *record;
    const CountingPlan *plan;
    GArray *runs;
    gint *next;
} Worker;

static void counted_run_clear(void *pointer)
{
    CountedRun *run = pointer;
    g_clear_pointer(&run->counts, object_free);
    g_clear_error(&run->error);
}

static GArray *runs_for(const Record *record, const CountingPlan *plan)
{
    GArray *runs = g_array_new(false, true, sizeof(CountedRun));
    g_array_set_clear_func(runs, counted_run_clear);
    double iterations = (double)MAX(1, plan->loops[1] - plan->loops[0]);
    for (int subject = 0; subject < record_subject_count(record); subject++) {
        for (int empty = 0; empty <= (plan->empties->len > 0); empty++)
            for (int longer = plan->loops[1] == 0; longer < 2; longer++)
                g_array_append_val(
                    runs, ((CountedRun){subject, UNMOVED, plan->loops[longer], empty,
                                        .weight = (empty == longer ? -1 : 1) / iterations}));
        for (int move = 0; subject % plan->builds == 0 && move < (plan->builds > 1 ? MOVES : 2);
             move++)
            g_array_append_val(
                runs, ((CountedRun){subject, move, plan->loops[1], .weight = 1 / iterations}));
    }
    return runs;
}

/* Whichever of these cannot be turned is left as it is. */
static void move_layout(const Worker *worker, CountedRun *run, ProbeSetup *setup)
{
    static const int code_offsets[MOVES] = {0, 0x1e58, 0x5a30};
    const Profile *profile = record_find(worker->record, &profile_schema, run->subject, "");
    const Function *hottest = profile ? hottest_function(profile) : NULL;
    int shift = page_offset(5 * run->move);
    knob_turn(worker->bench, worker->record, &(Arm){run->subject, "stack", shift, ""}, setup, NULL);
    knob_turn(worker->bench, worker->record, &(Arm){run->subject, "heap", shift, ""}, setup, NULL);
    run->moved_code =
        hottest && worker->plan->builds > 1 &&
        knob_turn(worker->bench, worker->record,
                  &(Arm){run->subject, "code", code_offsets[run->move], hottest->name}, setup,
                  NULL);
}

static void *take_runs(void *data)
{
    const Worker *worker = data;
    for (guint place; (place = (guint)g_atomic_int_add(worker->next, 1)) < worker->runs->len;) {
        CountedRun *run = &g_array_index(worker->runs, CountedRun, place);
        g_autofree char *doing =
            g_strdup_printf("counting under valgrind, %u of %u", place + 1, worker->runs->len);
        lab_announce(&worker->bench->lab, doing,
                     counting_seconds(worker->record, run->subject, COUNTS_SIMULATED, false) *
                         (worker->runs->len - place) / worker->plan->jobs);
        g_auto(ProbeSetup) setup = probe_setup_new();
        if (run->move != UNMOVED)
            move_layout(worker, run, &setup);
        setup.variant.loops = run->loops;
        setup.variant.program = run->is_empty ? worker->plan->empties->pdata[run->subject] : NULL;
        run->counts = count_subject(
            worker->bench, worker->record, run->subject,
            &(Counting){.options = simulation_options(COUNTS_SIMULATED), .variant = &setup.variant},
            worker->bench->timeout > 0 ? 100 * worker->bench->timeout : 1e6, &run->error);
        if (run->error && run->move == UNMOVED)
            g_atomic_int_set(worker->next, (gint)worker->runs->len);
    }
    return NULL;
}

static bool run_all(Workbench *bench, const Record *record, const CountingPlan *plan, GArray *runs,
                    GError **error)
{
    gint next = 0;
    g_autofree Worker *workers = g_new0(Worker, (size_t)plan->jobs);
    g_autoptr(GPtrArray) benches = g_ptr_array_new_with_free_func((GDestroyNotify)workbench_free);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (int i = 1; i < MIN(plan->jobs, (int)runs->len); i++) {
        Workbench *own = workbench_beside(bench);
        if (!own)
            break;
        g_ptr_array_add(benches, own);
        workers[i] = (Worker){own, record, plan, runs, &next};
        g_ptr_array_add(threads, g_thread_new("count", take_runs, &workers[i]));
    }
    take_runs(&(Worker){bench, record, plan, runs, &next});
    FOR_EACH (GThread, thread, threads)
        g_thread_join(thread);
    for (guint i = 0; i < runs->len; i++) {
        CountedRun *run = &g_array_index(runs, CountedRun, i);
        if (run->error && (run->move == UNMOVED || error_is(run->error, ERROR_INTERRUPTED))) {
            g_propagate_prefixed_error(error, g_steal_pointer(&run->error),
                                       "%s: ", record_subject(record, run->subject)->name);
            return false;
        }
    }
    return true;
}

static void measure_floors(const GArray *runs, Tally *tally)
{
    for (int row = 0; row < ROW_COUNT; row++) {
        double least = NAN, most = NAN;
        int moves = 0;
        for (guint i = 0; i < runs->len; i++) {
            const CountedRun *run = &g_array_index(runs, CountedRun, i);
            if (run->subject != tally->subject || run->move == UNMOVED || !run->counts)
                continue;
            double count =
                run->weight * count_of(&run->counts->totals, (size_t)row_event(run->counts, row));
            least = fmin(least, count);
            most = fmax(most, count);
            tally->floors_move_code = run->moved_code;
            moves++;
        }
        if (moves > 1)
            numbers_add(&tally->floors, most - least);
    }
}

/* A table must not look fine when the counts are of something else. */
static bool is_believable(const Record *record, const CountingPlan *plan, const Tally *tally,
                          double whole_run, GError **error)
{
    const char *name = record_subject(record, tally->subject)->name;
    double wall = record_typical(record, tally->subject, "wall"),
           instructions = tally->counts.at[ROW_IR];
    if (plan->loops[1] == 0 && wall > 0.05 && whole_run < 2e7 * wall)
        return FAIL(error,
                    "%s: only %s instructions were counted in a run of %s, so the work is "
                    "elsewhere: in the kernel, in waiting, or "
                    "behind a wrapper that hands it to a server or a setuid program",
                    name, spell_count(whole_run).text, spell_seconds(wall).text);
    if (plan->loops[1] > 0 && !(instructions >= 1))
        return FAIL(error, "%s: more {loops} ran no more instructions%s", name,
                    plan->empties->len > 0 ? " than the --empty command's did" : "");
    if (tally->floors.count > 0 &&
        tally->floors.at[ROW_IR] > fmax(0.01, record->margin) * instructions)
        return FAIL(error,
                    "%s: its counts do not repeat; the instructions vary by %s from run to run. "
                    "Look for threads, clocks and random seeds, or "
                    "allow that much with --margin",
                    name, spell_share(tally->floors.at[ROW_IR] / instructions).text);
    return true;
}

static bool enter_subject(Record *record, const CountingPlan *plan, const GArray *runs, int subject,
                          GError **error)
{
    Counts *total = record_observe(record, &counts_schema, subject, "");
    double whole_run = 0;
    for (guint i = 0; i < runs->len; i++) {
        const CountedRun *run = &g_array_index(runs, CountedRun, i);
        if (run->subject == subject && run->move == UNMOVED) {
            counts_add_scaled(total, run->counts, run->weight);
            whole_run = fmax(whole_run, count_of(&run->counts->totals, 0));
        }
    }
    const Subject *named = record_subject(record, subject);
    Tally *tally = tally_add(record, subject, facts_get(named->facts, "test"),
                             subject % plan->builds, facts_get(named->facts, "build"));
    tally_fill(tally, total);
    measure_floors(runs, tally);
    return is_believable(record, plan, tally, whole_run, error);
}

bool count_suite(Workbench *bench, Record *record, const CountingPlan *plan, GError **error)
{
    g_autoptr(GArray) runs = runs_for(record, plan);
    guint known = record->observations->len;
    bool is_taken = run_all(bench, record, plan, runs, error);
    for (int subject = 0; is_taken && subject < record_subject_count(record); subject++)
        is_taken = enter_subject(record, plan, runs, subject, error);
    if (!is_taken)
        g_ptr_array_set_size(record->observations, (int)known);
    FOR_EACH (const Tally, tally, record->observations)
        if (tally->schema == &tally_schema)
            tally_publish(record, tally);
    return is_taken;
}
