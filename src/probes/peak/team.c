#include "probes/peak/team.h"

#include "launcher/clock.h"
#include "probes/peak/kernels.h"
#include "stats/summary.h"

#include <math.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/mman.h>

/* Rounds are spread over the whole time, since a shared machine is slow for a while at a time. */
enum { ROUNDS = 8, KERNEL_ROUNDS = 20000, STAGGER = 8 * 9, HUGE_PAGE = 2 << 20 };
static const double SLOT_SECONDS = 0.005;

typedef struct {
    char name[32];
    const char *unit;
    const ArithmeticKernel *kernel; /* else it is the clock, or moves memory */
    size_t doubles;                 /* in each array */
    bool only_reads;
} Task;

typedef struct {
    const Topology *topology;
    const GArray *tasks;
    const MemoryKernel *memory;
    pthread_barrier_t *barrier;
    int core;
    size_t most_doubles;
    Numbers rates; /* for each round, for each task */
} Worker;

static GArray *tasks_for(const Topology *topology, int cores)
{
    GArray *tasks = g_array_new(false, true, sizeof(Task));
    g_array_append_val(tasks, ((Task){"clock", .unit = "Hz"}));
    for (const ArithmeticKernel *kernel = arithmetic_kernels; kernel->family; kernel++) {
        Task task = {.unit = "FLOP/s", .kernel = kernel};
        g_snprintf(task.name, sizeof task.name, "%s%s-f%d", kernel->family,
                   kernel->mix == MIX_WITH_ADDS ? "-mixed" : "", kernel->bits);
        if (kernel->is_supported())
            g_array_append_val(tasks, task);
    }
    double largest = 0;
    for (int level = 0; level <= CACHE_LEVELS; level++) {
        double own = level < CACHE_LEVELS
                         ? topology->cache_bytes[level] / MIN(cores, topology->sharers[level])
                         : 0;
        double bytes =
            level < CACHE_LEVELS ? own / 2 : CLAMP(8 * largest, 256e6 / cores, 2e9 / cores);
        largest = fmax(largest, own);
        Task task = {"read-l1", "B/s", .doubles = (size_t)(bytes / 24 / 64) * 64,
                     .only_reads = true};
        if (level == 0)
            g_array_append_val(tasks,
                               ((Task){"read-l1", "B/s", .doubles = 2048, .only_reads = true}));
        task.only_reads = false;
        g_snprintf(task.name, sizeof task.name, level < CACHE_LEVELS ? "triad-l%d" : "triad-memory",
                   level + 1);
        if (task.doubles > 0)
            g_array_append_val(tasks, task);
    }
    return tasks;
}

/* Returns how much it did. */
static double run_once(const Worker *worker, const Task *task, double *memory)
{
    if (task->kernel) {
        task->kernel->run(KERNEL_ROUNDS);
        return KERNEL_ROUNDS * kernel_flops(task->kernel);
    }
    if (task->doubles == 0)
        return (double)add_chain(KERNEL_ROUNDS / 8);
    size_t stride = task->doubles + STAGGER, passes = MAX(1, 500000 / task->doubles);
    for (size_t pass = 0; pass < passes; pass++) {
        if (task->only_reads)
            worker->memory->read(memory, task->doubles);
        else
            worker->memory->triad(memory, memory + stride, memory + 2 * stride, task->doubles);
    }
    return (double)(passes * task->doubles) * (task->only_reads ? 8 : 24);
}

static double rate_in_slot(const Worker *worker, const Task *task, double *memory)
{
    g_auto(Numbers) rates = {0};
    for (double began = monotonic_seconds(), from = began;
         from - began < SLOT_SECONDS || rates.count < 2;) {
        double done = run_once(worker, task, memory), to = monotonic_seconds();
        numbers_add(&rates, done / (to - from));
        from = to;
    }
    return quantile(&rates, 0.9);
}

static void *work(void *data)
{
    Worker *worker = data;
    topology_bind(worker->topology, worker->core);
    /* Touched here, so that the pages are near this core. */
    size_t bytes = 3 * (worker->most_doubles + STAGGER) * sizeof(double) + HUGE_PAGE;
    g_autofree char *block = g_malloc(bytes + HUGE_PAGE);
    double *memory = (double *)(block + HUGE_PAGE - (uintptr_t)block % HUGE_PAGE);
    madvise(memory, bytes, MADV_HUGEPAGE);
    for (size_t i = 0; i < bytes / sizeof(double); i++)
        memory[i] = 1;
    for (guint slot = 0; slot < ROUNDS * worker->tasks->len; slot++) {
        pthread_barrier_wait(worker->barrier);
        numbers_add(&worker->rates,
                    rate_in_slot(worker,
                                 &g_array_index(worker->tasks, Task, slot % worker->tasks->len),
                                 memory));
    }
    return NULL;
}

static void gather(const GArray *tasks, const Worker *workers, int cores, GPtrArray *list)
{
    for (guint t = 0; t < tasks->len; t++) {
        Series *series = series_add(list, g_array_index(tasks, Task, t).name,
                                    g_array_index(tasks, Task, t).unit);
        series->better = BETTER_HIGHER;
        for (guint round = 0; round < ROUNDS; round++) {
            double total = 0;
            for (int core = 0; core < cores; core++)
                total += workers[core].rates.at[round * tasks->len + t];
            numbers_add(&series->values, t == 0 ? total / cores : total);
        }
        series->stated = quantile(&series->values, 1);
    }
}

void team_measure(const Topology *topology, int cores, bool with_memory, GPtrArray *series)
{
    g_autoptr(GArray) tasks = tasks_for(topology, cores);
    /* Past the first two levels the arrays are large, and slow to fill. */
    while (!with_memory && g_array_index(tasks, Task, tasks->len - 1).doubles > 100000)
        g_array_set_size(tasks, tasks->len - 1);
    const MemoryKernel *memory = memory_kernels;
    while (memory[1].is_supported && memory[1].is_supported())
        memory++;
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, (unsigned)cores);
    g_autofree Worker *workers = g_new0(Worker, (size_t)cores);
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (int core = 0; core < cores; core++) {
        workers[core] =
            (Worker){topology, tasks, memory,
                     &barrier, core,  MAX(2048, g_array_index(tasks, Task, tasks->len - 1).doubles),
                     {0}};
        g_ptr_array_add(threads, g_thread_new("peak", work, &workers[core]));
    }
    FOR_EACH (GThread, thread, threads)
        g_thread_join(thread);
    pthread_barrier_destroy(&barrier);
    gather(tasks, workers, cores, series);
    for (int core = 0; core < cores; core++)
        numbers_clear(&workers[core].rates);
}
