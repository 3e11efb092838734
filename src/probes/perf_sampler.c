#include "probes/perf_sampler.h"

#include "preload/spool.h"

#include <errno.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The DWARF number of each register that the kernel is asked for, in the kernel's order. */
#if defined(__x86_64__)
enum { PC_SLOT = 8, SP_SLOT = 7 };
static const uint64_t REGISTER_MASK = 0xff01ff;
static const int dwarf_numbers[] = {0, 3, 2, 1, 4, 5, 6, 7, 16, 8, 9, 10, 11, 12, 13, 14, 15};
#else
enum { PC_SLOT = 32, SP_SLOT = 31 };
static const uint64_t REGISTER_MASK = 0x1ffffffff;
static const int dwarf_numbers[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                    11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                    22, 23, 24, 25, 26, 27, 28, 29, 30, 31, -1};
#endif

enum { SMALLEST_RING = 128 * 1024, LARGEST_RING = 4 << 20, ALL_RINGS = 32 << 20 };

struct PerfSampler {
    Watcher watcher; /* holds an event for each processor: inherited ones cannot share a ring */
    GPtrArray *rings;
    size_t page, ring_size;
    bool sees_kernel;
    FILE *spool;
    _Alignas(uint64_t) uint8_t record[1 << 16];
};

static void close_events(PerfSampler *sampler)
{
    FOR_EACH (void, ring, sampler->rings)
        munmap(ring, sampler->page + sampler->ring_size);
    g_ptr_array_set_size(sampler->rings, 0);
    for (size_t i = 0; i < sampler->watcher.descriptors.count; i++)
        close(sampler->watcher.descriptors.at[i]);
    indexes_clear(&sampler->watcher.descriptors);
}

/* Returns an errno, or 0. */
static int open_events(PerfSampler *sampler, pid_t launcher, double period)
{
    struct perf_event_attr attributes = {
        .size = sizeof attributes,
        .type = PERF_TYPE_SOFTWARE,
        .config = PERF_COUNT_SW_CPU_CLOCK,
        .sample_period = (uint64_t)(period * 1e9),
        .sample_type =
            PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER,
        .sample_regs_user = REGISTER_MASK,
        .sample_stack_user = SPOOL_STACK_BYTES,
        .disabled = 1,
        .inherit = 1,
        .enable_on_exec = 1,
        .exclude_kernel = !sampler->sees_kernel,
        .exclude_hv = 1,
        .mmap = 1,
        .comm = 1,
        .comm_exec = 1,
        .task = 1,
        .sample_id_all = 1,
        .use_clockid = 1,
        .clockid = CLOCK_MONOTONIC,
        .watermark = 1,
        .wakeup_watermark = (uint32_t)sampler->ring_size / 4,
    };
    close_events(sampler);
    for (int processor = 0; processor < sysconf(_SC_NPROCESSORS_CONF); processor++) {
        int event = (int)syscall(SYS_perf_event_open, &attributes, launcher, processor, -1,
                                 PERF_FLAG_FD_CLOEXEC);
        if (event < 0 && errno == ENODEV)
            continue; /* that processor is offline */
        if (event < 0)
            return errno;
        indexes_add(&sampler->watcher.descriptors, event);
        void *ring = mmap(NULL, sampler->page + sampler->ring_size, PROT_READ | PROT_WRITE,
                          MAP_SHARED, event, 0);
        if (ring == MAP_FAILED)
            return ENOMEM;
        g_ptr_array_add(sampler->rings, ring);
    }
    return sampler->rings->len > 0 ? 0 : ENODEV;
}

PerfSampler *perf_sampler_new(pid_t launcher, double period, GError **error)
{
    g_autoptr(PerfSampler) sampler = g_new0(PerfSampler, 1);
    sampler->rings = g_ptr_array_new();
    sampler->page = (size_t)sysconf(_SC_PAGESIZE);
    sampler->ring_size = LARGEST_RING;
    while (sampler->ring_size > SMALLEST_RING &&
           sampler->ring_size * (size_t)sysconf(_SC_NPROCESSORS_ONLN) > ALL_RINGS)
        sampler->ring_size /= 2;
    sampler->sees_kernel = true;

    /* Ask for less until it is granted: ordinary users may lock little, and not see the kernel. */
    for (int failure; (failure = open_events(sampler, launcher, period)) != 0;) {
        if (failure == ENOMEM && sampler->ring_size > SMALLEST_RING) {
            sampler->ring_size /= 2;
        } else if (sampler->sees_kernel) {
            sampler->sees_kernel = false;
        } else {
            error_set(error, ERROR_FAILED, "perf_event_open is refused (%s)", g_strerror(failure));
            return NULL;
        }
    }
    return g_steal_pointer(&sampler);
}

void perf_sampler_free(PerfSampler *sampler)
{
    close_events(sampler);
    g_ptr_array_unref(sampler->rings);
    g_free(sampler);
}

bool perf_sampler_sees_kernel(const PerfSampler *sampler)
{
    return sampler->sees_kernel;
}

static void spool_sample(FILE *spool, const struct perf_event_header *record, SpoolHeader header)
{
    const uint64_t *words = (const uint64_t *)(record + 1);
    SpoolSample sample = {0};
    uint64_t stack_size = 0;
    const uint64_t *stack = words;
    if (words[2] == PERF_SAMPLE_REGS_ABI_64) {
        const uint64_t *registers = words + 3, *dump = registers + G_N_ELEMENTS(dwarf_numbers);
        for (size_t i = 0; i < G_N_ELEMENTS(dwarf_numbers); i++)
            if (dwarf_numbers[i] >= 0)
                sample.registers[dwarf_numbers[i]] = registers[i];
        sample.pc = registers[PC_SLOT];
        sample.sp = registers[SP_SLOT];
        /* The room set aside, the stack, and then how much of the room was filled. */
        stack = dump + 1;
        stack_size = dump[0] > 0 ? stack[dump[0] / sizeof *stack] : 0;
    }
    header.kind = SPOOL_SAMPLE;
    header.time = words[1];
    header.other = (record->misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_KERNEL;
    header.size = (uint32_t)(sizeof sample + stack_size);
    fwrite(&header, sizeof header, 1, spool);
    fwrite(&sample, sizeof sample, 1, spool);
    fwrite(stack, 1, stack_size, spool);
}

static void spool_record(FILE *spool, const struct perf_event_header *record)
{
    const uint32_t *ids = (const uint32_t *)(record + 1);
    const uint64_t *words = (const uint64_t *)(record + 1);
    const uint64_t *end = (const uint64_t *)((const char *)record + record->size);
    SpoolHeader header = {.process = ids[0], .time = end[-1]};
    g_autofree char *line = NULL;
    if (record->type == PERF_RECORD_SAMPLE) {
        if (ftell(spool) < SPOOL_LIMIT)
            spool_sample(spool, record, header);
        return;
    }
    if (record->type == PERF_RECORD_MMAP) {
        line = g_strdup_printf("%" PRIx64 "-%" PRIx64 " r-xp %" PRIx64 " 0:0 0 %s\n", words[1],
                               words[1] + words[2], words[3], (const char *)(words + 4));
        header.kind = SPOOL_MAPS;
        header.size = (uint32_t)strlen(line);
    } else if (record->type == PERF_RECORD_COMM && (record->misc & PERF_RECORD_MISC_COMM_EXEC)) {
        header.kind = SPOOL_EXEC;
    } else if (record->type == PERF_RECORD_FORK && ids[0] != ids[1]) {
        header.kind = SPOOL_FORK;
        header.other = ids[1];
    } else {
        return;
    }
    fwrite(&header, sizeof header, 1, spool);
    fputs(line ? line : "", spool);
}

static void drain(void *data)
{
    PerfSampler *sampler = data;
    FOR_EACH (struct perf_event_mmap_page, ring, sampler->rings) {
        const uint8_t *bytes = (const uint8_t *)ring + sampler->page;
        uint64_t head = __atomic_load_n(&ring->data_head, __ATOMIC_ACQUIRE);
        for (uint64_t tail = ring->data_tail; tail < head;) {
            size_t offset = tail % sampler->ring_size;
            size_t size = ((const struct perf_event_header *)(bytes + offset))->size;
            size_t before_wrap = MIN(size, sampler->ring_size - offset);
            memcpy(sampler->record, bytes + offset, before_wrap);
            memcpy(sampler->record + before_wrap, bytes, size - before_wrap);
            tail += size;
            __atomic_store_n(&ring->data_tail, tail, __ATOMIC_RELEASE);
            spool_record(sampler->spool, (const struct perf_event_header *)sampler->record);
        }
    }
}

const Watcher *perf_sampler_watcher(PerfSampler *sampler, FILE *spool)
{
    sampler->spool = spool;
    sampler->watcher.serve = drain;
    sampler->watcher.data = sampler;
    return &sampler->watcher;
}
