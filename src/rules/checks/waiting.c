#include "base/units.h"
#include "model/observations/machine.h"
#include "rules/blame/show.h"
#include "rules/compare.h"
#include "rules/rule.h"

#include <math.h>

/* Seconds of a run that its processor time does not account for, at that many threads. */
static Numbers idle_times(const Numbers *wall, const Numbers *cpu, double threads)
{
    Numbers idle = {0};
    for (size_t i = 0; i < MIN(wall->count, cpu->count); i++)
        numbers_add(&idle, wall->at[i] - cpu->at[i] / threads);
    return idle;
}

static Interval extra_idle_time(const Record *record, const Contrast *contrast)
{
    double threads = fmax(1, record_typical(record, contrast->fast, "cpu") /
                                 record_typical(record, contrast->fast, "wall"));
    g_auto(Numbers) wall = paired_differences(record, contrast->fast, contrast->slow, "wall");
    g_auto(Numbers) cpu = paired_differences(record, contrast->fast, contrast->slow, "cpu");
    g_auto(Numbers) idle = idle_times(&wall, &cpu, threads);
    return sequential_median(&idle, FALSE_ALARM_RATE);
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

static void show_blocking_call(Finding *finding, const Attribution *attribution)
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
    text_printf(&finding->detail, "%s calls %s %s time%s, up from %s",
                function_in_words(caller->name).text, call->name,
                spell_count(call->calls[SLOW]).text, plural(call->calls[SLOW]),
                spell_count(call->calls[FAST]).text);
}

static void check_contrast(Case *c, const Contrast *contrast)
{
    const Record *record = c->record;
    g_autoptr(Attribution) attribution = attribution_new(c, contrast);
    double wall = record_typical(record, contrast->fast, "wall");
    double gap = attribution->work_is_fixed
                     ? wall * (typical_ratio(record, contrast->fast, contrast->slow, "wall") - 1)
                     : wall * (1 - 1 / contrast->factor);
    Interval idle = extra_idle_time(record, contrast);
    double share = idle.estimate / gap;
    double idle_share = 1 - record_typical(record, contrast->slow, "cpu") /
                                record_typical(record, contrast->slow, "wall");
    if (!(gap > 0))
        return;
    if (share < 0.3) {
        case_report(c, OUTCOME_RULED_OUT, "%s of the gap is off the processor",
                    spell_share(fmax(0, share)).text);
    } else if (log(attribution->cpu_factor) > 0.5 * log1p(gap / wall) &&
               was_pushed_off(record, contrast->slow, idle_share)) {
        case_report(c, OUTCOME_INCONCLUSIVE,
                    "other work kept the runs off the processor; a quiet machine would decide");
    } else {
        Finding *finding =
            case_report(c, idle.low > 0 && record->paired ? OUTCOME_CONFIRMED : OUTCOME_LIKELY,
                        "%s spends %s more off the processor, which is %s of the gap",
                        case_name(c, contrast->slow).text, spell_seconds(idle.estimate).text,
                        spell_share(fmin(1, share)).text);
        finding_set_figure(finding, "share", fmin(1, share));
        show_blocking_call(finding, attribution);
        show_runs(c, finding, attribution->subjects, SIDES);
    }
}

static void check_subject(Case *c, int subject)
{
    const Series *judged = subject_judged(record_subject(c->record, subject));
    double cpu = record_typical(c->record, subject, "cpu");
    /* A printed figure may leave the waiting out, unless it is longer than all the work. */
    Unit unit = unit_parse(judged->unit);
    double elapsed = unit.dimension == DIMENSION_TIME ? series_typical(judged) * unit.scale : NAN;
    double idle_share = 1 - cpu / elapsed;
    if (report_has_contrast(c->report))
        return;
    if (idle_share >= 0.5 && elapsed > 0.002 && !was_pushed_off(c->record, subject, idle_share)) {
        Finding *finding =
            case_report(c, OUTCOME_CONFIRMED, "%s spends %s of its time off the processor",
                        case_name(c, subject).text, spell_share(idle_share).text);
        finding_set_figure(finding, "share", idle_share);
        show_runs(c, finding, &subject, 1);
    } else if (cpu >= 0.5 * record_typical(c->record, subject, "wall")) {
        case_report(c, OUTCOME_RULED_OUT, "on the processor %s of the time",
                    spell_share(fmin(1, cpu / record_typical(c->record, subject, "wall"))).text);
    }
}

const Rule rule_waiting = {
    .name = "waiting",
    .rank = RANK_CAUSE,
    .jobs = DIAGNOSING_JOBS,
    .summary = "The time is spent off the processor: sleep, I/O, locks",
    .help = "The kernel accounts for each run's processor time. What is left of its elapsed time "
            "was spent waiting: in a sleep, for a disk or the network, for a lock, or for another "
            "thread. The rule fires when that is three tenths of the gap between two commands, or "
            "half the time of one. Time that other programs took is not counted as waiting.\n"
            "A profile does not show such time, and faster code does not shorten it. With valgrind "
            "installed, the finding names the call that can block and grew most.",
    .on_subject = check_subject,
    .on_contrast = check_contrast,
};
