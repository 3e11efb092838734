#include "probes/timer_log.h"

#include "base/units.h"
#include "inquiry/figures.h"
#include "inquiry/intervals.h"
#include "probes/source_lines.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

TimerLog *timer_log_open(Workbench *bench, Turning *turning, GError **error)
{
    g_autofree char *path = workbench_scratch_path(bench, "timers", error);
    if (!path)
        return NULL;
    int file = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    bool has_room = file >= 0 && posix_fallocate(file, 0, sizeof(TimerLog)) == 0;
    TimerLog *log = has_room ? mmap(NULL, sizeof *log, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                             : MAP_FAILED;
    if (log == MAP_FAILED)
        error_set(error, ERROR_FAILED, "cannot write %s: %s", path, g_strerror(errno));
    close(file);
    texts_add(turning->variables, TIMERS_VARIABLE "=%s", path);
    turning->twist.preloads = true;
    return log == MAP_FAILED ? NULL : log;
}

void timer_log_close(TimerLog *log)
{
    munmap(log, sizeof *log);
}

/* Lists of TimerCall, one for each thread and clock. */
static GPtrArray *strands_of(TimerLog *log)
{
    enum { MOST_STRANDS = 32 };
    GPtrArray *strands = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (int i = 0; i < MIN(log->count, MOST_TIMER_CALLS); i++) {
        GPtrArray *own = NULL;
        FOR_EACH (GPtrArray, strand, strands) {
            const TimerCall *first = strand->pdata[0];
            own = first->thread == log->calls[i].thread && first->clock == log->calls[i].clock
                      ? strand
                      : own;
        }
        if (!own && strands->len < MOST_STRANDS)
            g_ptr_array_add(strands, own = g_ptr_array_new());
        if (own)
            g_ptr_array_add(own, &log->calls[i]);
    }
    return strands;
}

/* Both may go through one helper, so the place is the first frame in which they differ. */
static void locate(Span *span, Images *images, const TracedFrame *opening,
                   const TracedFrame *closing)
{
    for (int i = 1; i < TRACED_FRAMES && opening->address == closing->address; i++)
        opening++, closing++;
    g_autofree char *path = g_strndup(opening->image, IMAGE_PATH_SIZE);
    Image *image = *path ? images_get(images, path) : NULL;
    const Symbol *symbol = image ? symbols_at(image_symbols(image), opening->address - 1) : NULL;
    if (!symbol || symbol != symbols_at(image_symbols(image), closing->address - 1))
        return;
    g_autoptr(GArray) first =
        debug_info_frames(image_debug_info(image), symbol->address, opening->address - 1);
    g_autoptr(GArray) last =
        debug_info_frames(image_debug_info(image), symbol->address, closing->address - 1);
    const SourceFrame *from = (const SourceFrame *)first->data,
                      *to = (const SourceFrame *)last->data;
    for (guint i = 1; i < MIN(first->len, last->len) && from->line == to->line; i++)
        from++, to++;
    g_autofree char *name =
        from->raw_name ? name_for_people(from->raw_name) : image_name_of(image, symbol);
    g_autofree char *source =
        from->file ? source_lines(from->file, from->line + 1, to->line - 1) : NULL;
    text_set(&span->function, name);
    text_set(&span->image, path);
    text_set(&span->file, from->file);
    text_set(&span->source, source);
    span->first_line = from->line;
    span->last_line = to->line;
}

static void add_run(Span *span, const GPtrArray *strand, const Intervals *intervals, const Run *run,
                    int run_number)
{
    Numbers *const sums[] = {&span->seconds, &span->cpu, &span->system, &span->faults,
                             &span->new_bytes};
    bool is_first = span->seconds.count == 0;
    for (size_t s = 0; s < G_N_ELEMENTS(sums); s++)
        numbers_add(sums[s], 0);
    for (size_t i = 0; i < intervals->calls.count; i += 2) {
        const TimerCall *from = strand->pdata[intervals->calls.at[i]],
                        *to = strand->pdata[intervals->calls.at[i + 1]];
        const double parts[] = {to->entered - from->left, to->cpu - from->cpu,
                                to->system - from->system, to->faults - from->faults,
                                to->peak_bytes - from->peak_bytes};
        for (size_t s = 0; s < G_N_ELEMENTS(sums); s++)
            sums[s]->at[sums[s]->count - 1] += parts[s];
        indexes_add(&span->runs, run_number);
        numbers_add(&span->starts, from->left - run->started);
        numbers_add(&span->ends, to->entered - run->started);
        if (is_first) {
            indexes_add(&span->ordinals, from->ordinal);
            indexes_add(&span->ordinals, to->ordinal);
        }
    }
}

static void add_claim(Span *span, const Series *figure, const GPtrArray *strand,
                      const Intervals *intervals)
{
    Unit unit = unit_parse(figure->unit);
    double claimed = 0;
    for (size_t i = 0; i < intervals->calls.count; i += 2) {
        const TimerCall *from = strand->pdata[intervals->calls.at[i]],
                        *to = strand->pdata[intervals->calls.at[i + 1]];
        claimed += figure->values.at[MIN(i / 2, figure->values.count - 1)] * unit.scale *
                   (double)(to->value - from->value) * 1e-9;
    }
    if (unit.dimension == DIMENSION_RATE)
        numbers_add(&span->claimed, claimed);
}

static Intervals best_intervals(const GPtrArray *strands, const GPtrArray *figures,
                                const Series *figure, const GPtrArray **chosen)
{
    Intervals best = {0};
    FOR_EACH (const GPtrArray, strand, strands) {
        g_auto(Numbers) readings = {0};
        FOR_EACH (const TimerCall, call, strand)
            numbers_add(&readings,
                        (double)(call->value - ((const TimerCall *)strand->pdata[0])->value) *
                            1e-9);
        Intervals found = intervals_behind(&readings, figures, figure);
        bool is_better =
            found.calls.count > 0 && (best.calls.count == 0 || found.is_matched > best.is_matched);
        intervals_clear(is_better ? &best : &found);
        best = is_better ? found : best;
        *chosen = is_better ? strand : *chosen;
    }
    return best;
}

void timer_log_harvest(TimerLog *log, Workbench *bench, const Run *run, int run_number,
                       Region *region)
{
    enum { MOST_SPANS = 16 };
    g_autoptr(GPtrArray) strands = strands_of(log);
    g_autoptr(GPtrArray) figures = run_figures(run, bench->lab.captures);
    FOR_EACH (const Series, figure, figures) {
        const GPtrArray *strand = NULL;
        g_auto(Intervals) intervals = figure_index < MOST_SPANS
                                          ? best_intervals(strands, figures, figure, &strand)
                                          : (Intervals){0};
        if (!strand || intervals.calls.count == 0)
            continue;
        Span *span = region_span(region, figure->metric);
        const TimerCall *opening = strand->pdata[intervals.calls.at[0]],
                        *closing = strand->pdata[intervals.calls.at[1]];
        if (!span) {
            span = objects_add(region->spans, &span_schema);
            text_set(&span->metric, figure->metric);
            span->is_matched = intervals.is_matched;
            if ((unsigned)opening->trace < TRACED_CALLS && (unsigned)closing->trace < TRACED_CALLS)
                locate(span, bench->images, log->traces[opening->trace],
                       log->traces[closing->trace]);
        }
        add_run(span, strand, &intervals, run, run_number);
        add_claim(span, figure, strand, &intervals);
    }
    memset(log->traces, 0, sizeof log->traces);
    log->count = log->trace_count = 0;
}
