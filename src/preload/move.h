/* A copy of some functions at another address, and the edits that make the program use it.
 * A move is a MoveHeader, then the copy's bytes, then the edits. A file may hold several. */
#pragma once

#include <stdint.h>
#include <string.h>

/* The copy may be put any multiple of this away from where it was made for. */
enum { MOVE_GRAIN = 65536, JUMP_BYTES = 5, JUMP_OPCODE = 0xe9 };
enum { MOST_MOVES = 16, COUNTER_BYTES = 4096 };

typedef struct {
    uint64_t device, inode; /* of the program or library */
    uint64_t address;       /* in that image's terms, that the copy was made for */
    uint64_t size, edit_count;
    uint64_t slot; /* of the counters, if there are any: the one to set once it is carried out */
} MoveHeader;

typedef enum {
    EDIT_OUTWARD, /* a 32-bit distance from the copy to the image; `address` is in the copy */
    EDIT_ENTRY,   /* a jump to the copy replaces the first bytes of the original */
    EDIT_TABLE,   /* a 32-bit entry of a jump table */
    EDIT_POINTER, /* a word that is followed into the copy if it points inside the original */
} EditKind;

typedef struct {
    uint64_t kind, address;
    uint64_t function, size; /* the original's */
    int64_t distance;        /* from there to its copy */
} Edit;

static inline void add_to_distance(uint8_t *bytes, int64_t amount)
{
    uint32_t value = 0;
    memcpy(&value, bytes, sizeof value);
    value += (uint32_t)amount;
    memcpy(bytes, &value, sizeof value);
}

/* `bytes` are those at the edit's address. The image is loaded `bias` from its own addresses, and
 * the copy `slide` from where it was made for. */
static inline void edit_apply(const Edit *edit, uint8_t *bytes, uint64_t bias, int64_t slide)
{
    uint64_t pointer = 0;
    if (edit->kind == EDIT_OUTWARD) {
        add_to_distance(bytes, -slide);
    } else if (edit->kind == EDIT_ENTRY) {
        memcpy(bytes, (const uint8_t[]){JUMP_OPCODE, 0, 0, 0, 0}, JUMP_BYTES);
        add_to_distance(bytes + 1, edit->distance + slide - JUMP_BYTES);
    } else if (edit->kind == EDIT_TABLE) {
        add_to_distance(bytes, edit->distance + slide);
    } else {
        memcpy(&pointer, bytes, sizeof pointer);
        if (pointer > bias + edit->function && pointer < bias + edit->function + edit->size)
            memcpy(bytes, &(uint64_t){pointer + (uint64_t)(edit->distance + slide)},
                   sizeof pointer);
    }
}
