/* Copies x86-64 functions to other addresses. */
#pragma once

#include "binary/image.h"
#include "preload/move.h"

typedef struct Relocation Relocation;

Relocation *relocation_new(Image *image);
void relocation_free(Relocation *relocation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Relocation, relocation_free)

/* Fails, with the reason, if the function cannot be moved safely. */
bool relocation_add(Relocation *relocation, const Symbol *symbol, GError **error);

typedef struct {
    GByteArray *copy;
    GArray *edits;        /* Edit */
    uint64_t entry_point; /* the program's, which may have moved too */
} MovedCode;

/* The copy is for `address`. The first function starts `offset` bytes in, and the others follow at
 * the same offset in their 64-byte lines. */
MovedCode relocation_lay_out(const Relocation *relocation, uint64_t address, unsigned offset);
/* Adds to the 32-bit distance at that place in the copy, which leads to the image. */
void moved_code_aim_outward(MovedCode *moved, guint place, int64_t amount);
/* As the preload library reads it. `header` gives the address and the slot. */
void moved_code_append(const MovedCode *moved, const Image *image, MoveHeader header,
                       GByteArray *moves);
void moved_code_clear(MovedCode *moved);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MovedCode, moved_code_clear)

/* Whether it calls nothing, so that no exception can pass through it. */
bool function_is_leaf(const Image *image, const Symbol *symbol);
