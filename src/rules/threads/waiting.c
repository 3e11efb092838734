#include "analysis/compare.h"
#include "base/units.h"
#include "model/observations/machine.h"
#include "rules/rule.h"
#include "rules/show/blame.h"
#include "stats/summary.h"

#include <math.h>

/* For each run, the seconds in which not even one processor was working for it. */
static Series idle_times(const Record *record, int subject)
{
    const Series *wall = record_series(record, subject, "wall"),
                 *cpu = record_series(record, subject, "cpu");
    Series idle = {.pairs = wall->pairs};
    for (size_t i = 0; i < MIN(wall->values.count, cpu->values.count); i++)
        numbers_add(&idle.values, fmax(0, wall->values.at[i] - cpu->values.at[i]));
    idle.pairs.count = MIN(idle.pairs.count, idle.values.count);
    return idle;
}

static Numbers idle_times_between_timers(const Span *span)
{
    Numbers idle = {0};
    for (size_t i = 0; i < MIN(span->seconds.count, span->cpu.count); i++)
        numbers_add(&idle, fmax(0, span->seconds.at[i] - span->cpu.at[i]));
    return idle;
}

/* How much longer the slow side waited between its timers in every watched run; or NaN. */
static double least_extra_idle_time(const Asker *asker, const Attribution *attribution)
{
    const Span *fast = span_of(asker, attribution->contrast.sides[FAST]),
               *slow = span_of(asker, attribution->contrast.sides[SLOW]);
    if (!fast || !slow || !fast->is_matched || !slow->is_matched || !attribution->work_is_fixed)
        return NAN;
    g_auto(Numbers) before = idle_times_between_timers(fast);
    g_auto(Numbers) after = idle_times_between_timers(slow);
    return before.count >= 2 && after.count >= 2 ? quantile(&after, 0) - quantile(&before, 1) : NAN;
}

static Interval extra_idle_time(const Asker *asker, const Attribution *attribution)
{
    const Record *record = asker->record;
    const Contrast *contrast = &attribution->contrast;
    const double *elapsed = attribution->elapsed, *cpu = attribution->cpu;
    double extra_time = fmax(0, elapsed[SLOW] - cpu[SLOW]) - fmax(0, elapsed[FAST] - cpu[FAST]);
    if (contrast->sides[SLOW].scope != SCOPE_RUN) {
        double least = least_extra_idle_time(asker, attribution);
        return (Interval){extra_time, least >= extra_time / 2 ? fmin(least, extra_time) : NAN, NAN};
    }
    if (!record->paired || isnan(cpu[SLOW] + elapsed[SLOW]))
        return (Interval){extra_time, NAN, NAN};
    Series fast = idle_times(record, contrast->fast), slow = idle_times(record, contrast->slow);
    g_auto(Numbers) before = {0};
    g_auto(Numbers) extra = {0};
    series_align(&fast, &slow, &before, &extra);
    for (size_t i = 0; i < MIN(before.count, extra.count); i++)
        extra.at[i] -= before.at[i];
    numbers_clear(&fast.values);
    numbers_clear(&slow.values);
    return sequential_median(&extra, FALSE_ALARM_RATE);
}

/* A run is also off the processor while another program, or the hypervisor, has it. */
static bool was_pushed_off(const Record *record, int subject, double idle_share)
{
    const Machine *machine = record_find(record, &machine_schema, NO_SUBJECT, "");
    bool was_preempted = is_mostly_preempted(record, subject);
    bool had_rivals = machine && (machine->others > 0.5 || machine->throttled > 0.01);
    return (was_preempted && had_rivals) ||
           (machine && machine->stolen > fmax(0.05, idle_share / 2));
}

static void show_runs(Case *c, Finding *finding, const int *subjects, size_t count)
{
    Evidence *table = evidence_add(finding->evidence, EVIDENCE_TABLE, "%s", "");
    evidence_row(table, "each run", "elapsed", "running", "waits", "disk", NULL);
    for (size_t i = 0; i < count; i++) {
        int id = subjects[i];
        double disk = record_typical(c->record, id, "disk-read") +
                      record_typical(c->record, id, "disk-written");
        evidence_row(table, case_name(c, id).text,
                     spell_seconds(record_typical(c->record, id, "wall")).text,
                     spell_seconds(record_typical(c->record, id, "cpu")).text,
                     spell_count(round(record_typical(c->record, id, "voluntary-switches"))).text,
                     spell_quantity(disk, "B").text, NULL);
    }
}

static void show_figures(Case *c, Finding *finding, const Attribution *attribution)
{
    Evidence *table = evidence_add(finding->evidence, EVIDENCE_TABLE, "%s", "");
    evidence_row(table, "for the figure", "elapsed", "running", NULL);
    for (int turn = 0; turn < SIDES; turn++) {
        Side side = turn ? attribution->contrast.other : !attribution->contrast.other;
        evidence_row(table, case_side(c, &attribution->contrast, side).text,
                     spell_seconds(attribution->elapsed[side]).text,
                     spell_seconds(attribution->cpu[side]).text, NULL);
    }
}

static void advise(Finding *finding)
{
    text_set(&finding->meaning,
             "this measures sleeps, I/O or locks; faster code would not change it");
    text_set(&finding->advice, "strace -f -w -c on the command shows which calls it waits in");
}

static bool can_block(const char *function)
{
    return g_regex_match_simple(
        "^_*(libc_)?(clock_nanosleep|nanosleep|f(data)?sync|p?poll|p?select|epoll_p?wait|"
        "pthread_cond_(timed)?wait|lll_lock_wait|sem_wait|wait4|connect|recv\\w*)$",
        function, G_REGEX_RAW, 0);
}

static void show_blocking_call(const Case *c, Finding *finding, const Attribution *attribution)
{
    const Node *call = NULL;
    for (guint i = 0; attribution->work && i < attribution->work->nodes->len; i++) {
        const Node *node = attribution->work->nodes->pdata[i];
        if (growth(node->calls) > (call ? growth(call->calls) : 0) && can_block(node->name))
            call = node;
    }
    const Node *caller = call;
    for (int steps = 0; caller && !node_is_own(caller) && steps < 8; steps++) {
        const Edge *best = NULL;
        FOR_EACH (const Edge, edge, caller->callers)
            best = !best || growth(edge->calls) > growth(best->calls) ? edge : best;
        call = caller;
        caller = best ? best->caller : NULL;
    }
    if (!caller || !node_is_own(caller))
        return;
    show_place(finding, NULL, caller->name, caller->file);
    g_autofree char *times =
        counts_in_words(c, attribution, call->calls,
                        call->calls[attribution->contrast.other] == 1 ? "time" : "times");
    text_printf(&finding->detail, "%s calls %s %s", function_in_words(caller->name).text,
                call->name, times);
}

static void report_contrast(Case *c, Attribution *attribution, Interval idle, double share)
{
    const Contrast *contrast = &attribution->contrast;
    /* The kernel counts processor time exactly, and tells giving the processor up from losing it.
     */
    bool is_counted = idle.low > 0 && !is_mostly_preempted(c->record, contrast->slow);
    Finding *finding = case_support(
        c, proof_of(is_counted ? BASIS_COUNT : BASIS_OBSERVATION, share),
        "%s spends %s %s off the processor, which is %s of the gap",
        case_side(c, contrast, contrast->other).text, spell_seconds(idle.estimate).text,
        contrast->other == SLOW ? "more" : "less", spell_share(fmin(1, share)).text);
    finding_set_figure(finding, "share", fmin(1, share));
    c->asker.chance = 0.1;
    attribution_count(attribution, &c->asker, "");
    show_blocking_call(c, finding, attribution);
    if (is_only_figure(c->record, contrast->sides[SLOW]))
        show_runs(c, finding, (int[]){c->question->base.subject, c->question->other.subject},
                  SIDES);
    else
        show_figures(c, finding, attribution);
    advise(finding);
}

static void check_contrast(Case *c, const Contrast *contrast)
{
    const Record *record = c->record;
    g_autoptr(Attribution) attribution = attribution_new(&c->asker, contrast);
    const double *elapsed = attribution->elapsed, *cpu = attribution->cpu;
    double gap = growth(elapsed);
    Interval idle = extra_idle_time(&c->asker, attribution);
    double share = idle.estimate / gap;
    if (!(gap > 0) || isnan(share))
        return;
    if (share < 0.3 && cpu[FAST] > 1.2 * elapsed[FAST] && attribution->running_share < 0.7)
        case_leave_open(c, "some threads may wait while others run, which the totals cannot show");
    else if (share < 0.3)
        case_exclude(c, share, "%s of the gap is off the processor",
                     spell_share(fmax(0, share)).text);
    else if (log(attribution->cpu_factor) > 0.5 * log1p(gap / elapsed[FAST]) &&
             was_pushed_off(record, contrast->slow, 1 - cpu[SLOW] / elapsed[SLOW]))
        case_leave_open(c,
                        "other work kept the runs off the processor; a quiet machine would decide");
    else
        report_contrast(c, attribution, idle, share);
}

static void check_audit(Case *c, Measure measure)
{
    if (case_has_contrast(c))
        return;
    const Series *series = measure_series(c->record, measure);
    const Span *span = span_of(&c->asker, measure);
    double cpu = record_typical(c->record, measure.subject, "cpu"),
           wall = record_typical(c->record, measure.subject, "wall");
    /* A printed figure may leave the waiting out, unless it is longer than all the work. */
    Unit unit = unit_parse(series->unit);
    double elapsed = unit.dimension == DIMENSION_TIME ? series_typical(series) * unit.scale : NAN;
    bool is_between_timers = span && span->is_matched && !span->is_processor_time;
    if (is_between_timers) {
        wall = elapsed = median(&span->seconds);
        cpu = median(&span->cpu);
    }
    double idle_share = 1 - cpu / elapsed;
    if (idle_share >= 0.5 && elapsed > 0.002 &&
        !was_pushed_off(c->record, measure.subject, idle_share)) {
        Basis basis =
            is_mostly_preempted(c->record, measure.subject) ? BASIS_OBSERVATION : BASIS_COUNT;
        Finding *finding = case_support(
            c, proof_of(basis, idle_share), "%s spends %s of its time off the processor",
            is_only_figure(c->record, measure) ? case_name(c, measure.subject).text
                                               : phrase_of(measure.metric, 44).text,
            spell_share(idle_share).text);
        finding_set_figure(finding, "share", idle_share);
        if (is_between_timers) {
            Evidence *table = evidence_add(finding->evidence, EVIDENCE_TABLE, "%s", "");
            evidence_row(table, "for the figure", "elapsed", "running", NULL);
            evidence_row(table, measure.metric, spell_seconds(wall).text, spell_seconds(cpu).text,
                         NULL);
        } else {
            show_runs(c, finding, &measure.subject, 1);
        }
        advise(finding);
    } else if (cpu >= 0.5 * wall) {
        case_exclude(c, 1 - cpu / wall, "on the processor %s of the time",
                     spell_share(fmin(1, cpu / wall)).text);
    }
}

const Rule rule_waiting = {
    .name = "waiting",
    .rank = RANK_CAUSE,
    .aims = AIM_CAUSE,
    .summary = "The time is spent off the processor: sleep, I/O, locks",
    .help = "The kernel accounts for each run's processor time. What is left of its elapsed time "
            "was spent waiting: in a sleep, for a disk or the network, for a lock, or for another "
            "thread. The rule fires when that is three tenths of the gap between two commands, or "
            "half the time of one. Time that other programs took is not counted as waiting.\n"
            "A profile does not show such time, and faster code does not shorten it. With valgrind "
            "installed, the finding names the call that can block and grew most.",
    .on_audit = check_audit,
    .on_contrast = check_contrast,
};
