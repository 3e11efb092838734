#include "inquiry/measure.h"

#include "base/random.h"
#include "inquiry/enter.h"
#include "inquiry/stopping.h"
#include "inquiry/unstarted.h"
#include "model/observations/runs.h"
#include "rules/compare.h"
#include "stats/leading.h"

#include <math.h>

enum { USUAL_LEAST_RUNS = 10, HOPELESS_FAILURES = 3, MOST_AUTOMATIC_RUNS = 50000 };
/* Stopping at the first sure moment would give the widest interval that is still sure. */
static const double SHORTEST_SECONDS = 1;

/* Subjects that are timed together: all of them, or one when they run in blocks. */
typedef struct {
    Lab *lab;
    const Plan *plan;
    Record *record;
    Machine *machine;
    GRand *random;
    int first, count;
    double began, seconds, later_seconds;
    int rounds, retired, unstarted;
} Sitting;

static double elapsed(const Sitting *sitting)
{
    return sitting->lab->now(sitting->lab) - sitting->began;
}

static bool gives_up(const Sitting *sitting, int subject, const Run *run)
{
    const Runs *runs = record_find(sitting->record, &runs_schema, subject, "");
    if (!sitting->plan->survives_failures)
        return true;
    return runs->failures == runs->attempts &&
           (run->timed_out || runs->failures >= HOPELESS_FAILURES);
}

static bool run_round(Sitting *sitting, GError **error)
{
    g_auto(Indexes) order = {0};
    for (int i = 0; i < sitting->count; i++)
        indexes_add(&order, sitting->first + i);
    random_shuffle(sitting->random, &order);

    int warmups = MAX(0, sitting->plan->warmup_runs), round = sitting->rounds++;
    g_autofree char *iteration = round < warmups ? g_strdup_printf("warmup-%d", round)
                                                 : g_strdup_printf("%d", round - warmups);
    for (size_t i = 0; i < order.count; i++) {
        int subject = order.at[i];
        g_auto(Run) run = {0};
        g_autoptr(GError) fault = NULL;
        if (!sitting->lab->run(sitting->lab, subject, iteration, &run, &fault)) {
            if (!sitting->plan->survives_missing_program ||
                !g_str_has_prefix(fault->message, UNSTARTED_WORDS)) {
                g_propagate_error(error, g_steal_pointer(&fault));
                return false;
            }
            enter_unstarted(sitting->record, subject, fault);
            sitting->unstarted++;
            continue;
        }
        if (!enter_run(sitting->record, sitting->plan, subject, round, &run) &&
            gives_up(sitting, subject, &run))
            return FAIL(error, "gave up on %s, which %s",
                        record_subject(sitting->record, subject)->name, run_ending(&run).text);
    }
    sitting->lab->watch(sitting->lab, round, sitting->machine);
    return true;
}

static void retire(Sitting *sitting, int rounds)
{
    sitting->retired = MAX(sitting->retired, rounds);
    for (int i = 0; i < sitting->count; i++)
        retire_rounds(sitting->record, sitting->first + i, sitting->retired);
}

/* Whole rounds go, so that neither subject gains by it. */
static void retire_slow_start(Sitting *sitting)
{
    int rounds = sitting->retired;
    for (int i = 0; i < sitting->count; i++) {
        const Series *wall = record_series(sitting->record, sitting->first + i, "wall");
        size_t slow = wall ? leading_high_count(&wall->values) : 0;
        if (slow > 0)
            rounds = MAX(rounds, wall->pairs.at[slow]);
    }
    retire(sitting, MIN(rounds, sitting->rounds / 2));
}

static int useful_runs(const Sitting *sitting)
{
    if (sitting->count > 1)
        return MAX(USUAL_LEAST_RUNS, (int)fewest_useful_rounds(sitting->record));
    if (sitting->record->job == JOB_TIME || record_subject_count(sitting->record) > 1)
        return USUAL_LEAST_RUNS;
    /* An audit must leave time for its probes. A second run shows whether what the first did
     * recurs. */
    return record_subject(sitting->record, 0)->iterations->len > 0 ? 2 : 3;
}

static int least_runs(const Sitting *sitting)
{
    const Plan *plan = sitting->plan;
    if (plan->least_runs != AUTOMATIC)
        return MAX(1, plan->least_runs);
    return MIN(useful_runs(sitting), plan->most_runs == AUTOMATIC ? G_MAXINT : plan->most_runs);
}

static void announce(const Sitting *sitting)
{
    int kept = sitting->rounds - sitting->retired, most = sitting->plan->most_runs;
    double spent = elapsed(sitting), round = spent / MAX(1, sitting->rounds);
    double left = fmax(sitting->seconds - spent, round * (least_runs(sitting) - kept));
    if (most != AUTOMATIC && sitting->rounds > 0)
        left = fmin(left, round * (most - kept));
    g_autofree char *doing = g_strdup_printf("timing, round %d", sitting->rounds + 1);
    lab_announce(sitting->lab, doing, fmax(left, 0) + sitting->later_seconds);
}

static bool is_finished(Sitting *sitting, int *next_look)
{
    const Plan *plan = sitting->plan;
    int kept = sitting->rounds - sitting->retired;
    if (kept >= (plan->most_runs == AUTOMATIC ? MOST_AUTOMATIC_RUNS : plan->most_runs))
        return kept >= least_runs(sitting);
    if (sitting->unstarted == sitting->rounds * sitting->count)
        return kept >= least_runs(sitting);
    if (elapsed(sitting) < plan->least_seconds * sitting->count)
        return false;
    bool out_of_time = elapsed(sitting) >= sitting->seconds;
    bool may_look = sitting->rounds >= *next_look && elapsed(sitting) >= SHORTEST_SECONDS;
    if (kept < least_runs(sitting) || !(out_of_time || may_look))
        return false;
    /* Looking costs time in proportion to the runs so far, so it is done less and less often. */
    *next_look = sitting->rounds + 1 + sitting->rounds / 32;
    if (plan->warmup_runs == AUTOMATIC)
        retire_slow_start(sitting);
    return sitting->rounds - sitting->retired >= least_runs(sitting) &&
           (out_of_time ||
            is_sure(sitting->record, sitting->first, sitting->count, plan->wants_size));
}

static bool sit(Sitting *sitting, GError **error)
{
    const Plan *plan = sitting->plan;
    sitting->began = sitting->lab->now(sitting->lab);
    int next_look = 0;
    do {
        announce(sitting);
        bool ran = run_round(sitting, error);
        /* The first run fills the caches. It is spared only when runs are too dear to waste. */
        bool is_cheap_first = ran && plan->warmup_runs == AUTOMATIC && sitting->rounds == 1 &&
                              elapsed(sitting) < sitting->seconds / 5;
        if (sitting->rounds <= plan->warmup_runs || is_cheap_first)
            retire(sitting, sitting->rounds);
        if (!choose_judged(sitting->record, plan, ran ? error : NULL) || !ran)
            return false;
    } while (!is_finished(sitting, &next_look));
    return true;
}

bool measure(Lab *lab, const Plan *plan, Record *record, GError **error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(plan->seed);
    Machine *machine = record_observe(record, &machine_schema, NO_SUBJECT, "");
    int subjects = record_subject_count(record), together = record->paired ? subjects : 1;
    double seconds = plan->seconds * together / subjects;
    bool completed = true;
    for (int first = 0; completed && first < subjects; first += together) {
        Sitting sitting = {lab,
                           plan,
                           record,
                           machine,
                           random,
                           first,
                           together,
                           .seconds = seconds,
                           .later_seconds =
                               seconds * (subjects - first - together) + plan->reserved};
        completed = sit(&sitting, error);
    }
    lab->watch(lab, LAST_ROUND, machine);
    mark_failures(record);
    return completed;
}
