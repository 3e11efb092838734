/* Carries out each move in the running process, if the image that it is for is loaded here. */
#include "preload/move.h"

#include "preload/knobs.h"

#include <fcntl.h>
#include <link.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PAGE = 4096, STEP = 16 * MOVE_GRAIN, MOST_STEPS = 1000 };

typedef struct {
    int file;
    MoveHeader header;
    uint8_t *copy; /* once it is carried out */
} Move;

/* Downwards, since the heap grows up from the end of a program; else far above it. */
static uint8_t *map_near(uint64_t wanted, uint64_t size, int64_t *slide)
{
    for (int64_t step = 0; step < 2 * MOST_STEPS; step++) {
        *slide = step < MOST_STEPS ? -(step + 1) * STEP : (2 * MOST_STEPS - step) * STEP;
        uint8_t *place = (uint8_t *)(wanted + (uint64_t)*slide);
        if ((int64_t)place < STEP)
            continue;
        uint8_t *got = mmap(place, size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
        if (got == place)
            return got;
        if (got != MAP_FAILED)
            munmap(got, size);
    }
    return NULL;
}

static bool make_writable(const uint8_t *bytes, bool is_code)
{
    uintptr_t start = (uintptr_t)bytes / PAGE * PAGE;
    return mprotect((void *)start, (uintptr_t)bytes + sizeof(uint64_t) - start,
                    PROT_READ | PROT_WRITE | (is_code ? PROT_EXEC : 0)) == 0;
}

static bool is_in_code(const struct dl_phdr_info *image, uint64_t address)
{
    for (int i = 0; i < image->dlpi_phnum; i++)
        if (image->dlpi_phdr[i].p_type == PT_LOAD &&
            address - image->dlpi_phdr[i].p_vaddr < image->dlpi_phdr[i].p_memsz)
            return image->dlpi_phdr[i].p_flags & PF_X;
    return false;
}

static bool carry_out(Move *move, const struct dl_phdr_info *image)
{
    const MoveHeader *header = &move->header;
    int64_t slide = 0;
    uint8_t *copy = map_near(image->dlpi_addr + header->address, header->size, &slide);
    if (!copy || read(move->file, copy, header->size) != (ssize_t)header->size ||
        mprotect(copy, header->size, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        return false;
    /* Entries come last, so no function is entered before its copy is whole. */
    for (uint64_t i = 0; i < header->edit_count; i++) {
        Edit edit;
        if (read(move->file, &edit, sizeof edit) != sizeof edit)
            return false;
        uint8_t *bytes = edit.kind == EDIT_OUTWARD ? copy + edit.address
                                                   : (uint8_t *)(image->dlpi_addr + edit.address);
        if (edit.kind != EDIT_OUTWARD && !make_writable(bytes, is_in_code(image, edit.address)))
            return false;
        edit_apply(&edit, bytes, image->dlpi_addr, slide);
    }
    move->copy = copy;
    return true;
}

static int visit(struct dl_phdr_info *image, size_t size __attribute__((unused)), void *data)
{
    Move *move = data;
    struct stat status;
    if (stat(*image->dlpi_name ? image->dlpi_name : "/proc/self/exe", &status) != 0 ||
        status.st_dev != move->header.device || status.st_ino != move->header.inode)
        return 0;
    if (carry_out(move, image))
        knob_confirm();
    return 1;
}

/* This comes after all the edits, so that our own calls are not counted. */
static void share_counters(const Move *moves, int count)
{
    const char *path = getenv(COUNTERS_VARIABLE);
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    for (const Move *move = moves; file >= 0 && move < moves + count; move++)
        if (move->copy && mmap(move->copy, COUNTER_BYTES, PROT_READ | PROT_WRITE,
                               MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED)
            ((uint64_t *)move->copy)[move->header.slot] = 1;
    if (file >= 0)
        close(file);
}

__attribute__((constructor)) static void begin(void)
{
    const char *path = getenv(MOVE_VARIABLE);
    int file = path ? open(path, O_RDONLY | O_CLOEXEC) : -1, count = 0;
    if (file < 0)
        return;
    Move moves[MOST_MOVES] = {0};
    for (uint64_t next = 0; count < MOST_MOVES; count++) {
        MoveHeader *header = &moves[count].header;
        moves[count].file = file;
        if (lseek(file, (off_t)next, SEEK_SET) < 0 ||
            read(file, header, sizeof *header) != sizeof *header)
            break;
        dl_iterate_phdr(visit, &moves[count]);
        next += sizeof *header + header->size + header->edit_count * sizeof(Edit);
    }
    close(file);
    share_counters(moves, count);
}
