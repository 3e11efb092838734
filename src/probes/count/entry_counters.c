#include "probes/count/entry_counters.h"

#include "binary/instruction.h"

/* Hand-written routines jump into the ones beside them, as mempcpy does into memmove. */
enum { NEIGHBOURHOOD = 4096 };
enum { SHORT_JUMP = 0xeb, SHORT_BRANCHES = 0x70, LONG_BRANCHES = 0x80, DISTANCE_BYTES = 4 };

MovedCode entry_counters_new(void)
{
    MovedCode moved = {g_byte_array_new(), g_array_new(false, false, sizeof(Edit)), 0};
    g_byte_array_append(moved.copy, (const uint8_t[COUNTER_BYTES]){0}, COUNTER_BYTES);
    return moved;
}

static bool jumps_into(const GArray *instructions, uint64_t from, uint64_t to)
{
    for (guint i = 0; instructions && i < instructions->len; i++) {
        const Instruction *at = &g_array_index(instructions, Instruction, i);
        if (at->flow != FLOW_CALL && at->target >= from && at->target < to)
            return true;
    }
    return false;
}

static bool neighbour_jumps_into(Image *image, const Symbol *symbol, uint64_t to)
{
    const GArray *symbols = image_symbols(image);
    const Symbol *first = (const Symbol *)symbols->data, *near = symbol;
    while (near > first && near[-1].address + NEIGHBOURHOOD > symbol->address)
        near--;
    for (; near < first + symbols->len && near->address < symbol->address + NEIGHBOURHOOD; near++) {
        g_autoptr(GArray) instructions = instructions_of(image, near);
        if (jumps_into(instructions, symbol->address + 1, to))
            return true;
    }
    return false;
}

/* A call would leave an address on the stack that no exception could be unwound through. */
static bool can_be_displaced(const Instruction *at, const uint8_t *bytes)
{
    if (at->flow == FLOW_CALL)
        return false;
    if (at->distance_size == 1)
        return bytes[0] == SHORT_JUMP || (bytes[0] & 0xf0) == SHORT_BRANCHES;
    return !(at->target || at->reference) || at->distance_size == DISTANCE_BYTES;
}

/* How many instructions the jump covers; 0 if they must stay. */
static guint displaced_count(Image *image, const Symbol *symbol, const GArray *instructions)
{
    uint64_t end = symbol->address;
    guint count = 0;
    while (end < symbol->address + JUMP_BYTES) {
        const Instruction *at = &g_array_index(instructions, Instruction, count);
        if (count++ == instructions->len ||
            !can_be_displaced(at, image_bytes(image, at->address, at->length)))
            return 0;
        end += at->length;
    }
    /* A loop that starts at the entry would count as calls. */
    return jumps_into(instructions, symbol->address, end) ||
                   neighbour_jumps_into(image, symbol, end)
               ? 0
               : count;
}

/* Appends `opcode`, then the distance to that address of the image. */
static void append_jump(MovedCode *moved, uint64_t address, const uint8_t *opcode, guint size,
                        uint64_t target)
{
    g_byte_array_append(moved->copy, opcode, size);
    g_byte_array_append(moved->copy, (const uint8_t[DISTANCE_BYTES]){0}, DISTANCE_BYTES);
    moved_code_aim_outward(moved, moved->copy->len - DISTANCE_BYTES,
                           (int64_t)(target - address - moved->copy->len));
}

static void append_displaced(MovedCode *moved, uint64_t address, const Instruction *at,
                             const uint8_t *bytes)
{
    guint place = moved->copy->len;
    if (at->distance_size == 1 && bytes[0] == SHORT_JUMP) {
        append_jump(moved, address, &(uint8_t){JUMP_OPCODE}, 1, at->target);
    } else if (at->distance_size == 1) {
        append_jump(moved, address, (const uint8_t[]){0x0f, LONG_BRANCHES | (bytes[0] & 0x0f)}, 2,
                    at->target);
    } else {
        g_byte_array_append(moved->copy, bytes, at->length);
        if (at->target || at->reference)
            moved_code_aim_outward(moved, place + at->distance_offset,
                                   (int64_t)(at->address - address - place));
    }
}

/* No register is free at an entry, since a compiler knows which ones its callee keeps. Flags are.
 */
static void append_increment(MovedCode *moved, unsigned slot)
{
    static const uint8_t lock_inc[] = {0xf0, 0x48, 0xff, 0x05, 0, 0, 0, 0};
    g_byte_array_append(moved->copy, lock_inc, sizeof lock_inc);
    add_to_distance(moved->copy->data + moved->copy->len - DISTANCE_BYTES,
                    (int64_t)(slot * sizeof(uint64_t)) - moved->copy->len);
}

unsigned entry_counters_add(MovedCode *moved, uint64_t address, Image *image, const Symbol *symbol,
                            unsigned slot)
{
    g_autoptr(GArray) instructions =
        image_header(image)->e_machine == EM_X86_64 ? instructions_of(image, symbol) : NULL;
    guint count =
        instructions && instructions->len > 0 ? displaced_count(image, symbol, instructions) : 0;
    if (count == 0)
        return 0;
    Edit entry = {EDIT_ENTRY, symbol->address,
                  .distance = (int64_t)(address + moved->copy->len - symbol->address)};
    append_increment(moved, slot);
    const Instruction *first = (const Instruction *)instructions->data, *last = first + count - 1;
    for (const Instruction *at = first; at <= last; at++)
        append_displaced(moved, address, at, image_bytes(image, at->address, at->length));
    append_jump(moved, address, &(uint8_t){JUMP_OPCODE}, 1, last->address + last->length);
    g_array_append_val(moved->edits, entry);
    return instructions->len;
}
