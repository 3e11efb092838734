#include "probes/knobs/relocation.h"

#include "base/arrays.h"
#include "binary/instruction.h"

#include <sys/stat.h>

enum { LINE = 64, TRAP = 0xcc, LONGEST_TABLE = 512 };

typedef struct {
    Symbol symbol;
    GArray *instructions;
    GArray *table_edits; /* Edit, without the distance */
} Piece;

struct Relocation {
    Image *image;
    GPtrArray *pieces;
};

static void piece_free(void *pointer)
{
    Piece *piece = pointer;
    g_array_unref(piece->instructions);
    g_array_unref(piece->table_edits);
    g_free(piece);
}

Relocation *relocation_new(Image *image)
{
    return g_memdup2(&(Relocation){image, g_ptr_array_new_with_free_func(piece_free)},
                     sizeof(Relocation));
}

void relocation_free(Relocation *relocation)
{
    g_ptr_array_unref(relocation->pieces);
    g_free(relocation);
}

static bool holds(const Piece *piece, uint64_t address)
{
    return address - piece->symbol.address < piece->symbol.size;
}

static const Instruction *instruction_at(const Piece *piece, guint index)
{
    return &g_array_index(piece->instructions, Instruction, index);
}

static bool starts_instruction(const Piece *piece, uint64_t address)
{
    for (guint i = 0; holds(piece, address) && i < piece->instructions->len; i++)
        if (instruction_at(piece, i)->address == address)
            return true;
    return false;
}

static bool is_named(const Piece *piece, uint64_t address)
{
    for (guint i = 0; i < piece->instructions->len; i++)
        if (instruction_at(piece, i)->reference == address ||
            instruction_at(piece, i)->absolute == address)
            return true;
    return false;
}

static void add_table_edit(Piece *piece, EditKind kind, uint64_t address)
{
    for (guint i = 0; i < piece->table_edits->len; i++)
        if (g_array_index(piece->table_edits, Edit, i).address == address)
            return;
    g_array_append_val(piece->table_edits,
                       ((Edit){kind, address, piece->symbol.address, piece->symbol.size, 0}));
}

/* A switch in position-independent code holds distances from its table's start. Some may lead to
 * the function's cold part, which stays where it is. */
static bool add_distance_table(Image *image, Piece *piece, uint64_t table)
{
    guint before = piece->table_edits->len;
    for (uint64_t at = table;
         at < table + 4 * LONGEST_TABLE && (at == table || !is_named(piece, at)); at += 4) {
        const uint8_t *bytes = image_bytes(image, at, 4);
        int32_t distance = 0;
        if (bytes)
            memcpy(&distance, bytes, sizeof distance);
        uint64_t target = table + (uint64_t)(int64_t)distance;
        const Symbol *home = symbols_at(image_symbols(image), target);
        bool is_cold = home && !holds(piece, target) && home->address < piece->symbol.address &&
                       (!home->raw_name || strstr(home->raw_name, ".cold"));
        if (starts_instruction(piece, target))
            add_table_edit(piece, EDIT_TABLE, at);
        else if (!is_cold)
            break;
    }
    return piece->table_edits->len > before;
}

/* The file may hold only zeros where the loader puts pointers, so each is looked at when it runs.
 */
static void add_pointer_table(Image *image, Piece *piece, uint64_t table)
{
    for (uint64_t at = table; table % 8 == 0 && at < table + 8 * LONGEST_TABLE; at += 8) {
        const uint8_t *bytes = image_bytes(image, at, 8);
        uint64_t pointer = 0;
        if (bytes)
            memcpy(&pointer, bytes, sizeof pointer);
        if (!bytes || (pointer && !symbols_at(image_symbols(image), pointer)) ||
            (!pointer && image_header(image)->e_type == ET_EXEC))
            break;
        if (!pointer || holds(piece, pointer))
            add_table_edit(piece, EDIT_POINTER, at);
    }
}

static void find_tables(Image *image, Piece *piece)
{
    for (guint i = 0; i < piece->instructions->len; i++) {
        const Instruction *instruction = instruction_at(piece, i);
        uint64_t table = instruction->absolute ? instruction->absolute : instruction->reference;
        bool takes_address =
            instruction->absolute ||
            (instruction->flow == FLOW_ON && !instruction->loads_from && !instruction->stores_to);
        if (table && takes_address && !symbols_at(image_symbols(image), table) &&
            !add_distance_table(image, piece, table))
            add_pointer_table(image, piece, table);
    }
}

bool function_is_leaf(const Image *image, const Symbol *symbol)
{
    g_autoptr(GArray) instructions = instructions_of(image, symbol);
    for (guint i = 0; instructions && i < instructions->len; i++)
        if (g_array_index(instructions, Instruction, i).flow == FLOW_CALL)
            return false;
    return true;
}

static const char *obstacle_in(const Piece *piece, bool *has_computed_jump)
{
    bool can_come_back = false, loops_into_entry = false;
    uint64_t stubs_end = piece->symbol.address + piece->symbol.size;
    for (guint i = 0; i < piece->instructions->len; i++) {
        const Instruction *at = instruction_at(piece, i);
        bool leaves = at->target && !holds(piece, at->target);
        *has_computed_jump |= at->flow == FLOW_JUMP && !at->target && !at->reference;
        can_come_back |= *has_computed_jump || (leaves && at->flow == FLOW_BRANCH);
        loops_into_entry |=
            at->target > piece->symbol.address && at->target < piece->symbol.address + JUMP_BYTES;
        stubs_end += leaves && at->distance_size == 1 ? JUMP_BYTES : 0;
        if (leaves && at->distance_size == 1 && stubs_end - at->address > INT8_MAX)
            return "a short jump leaves it";
    }
    if (piece->symbol.size < JUMP_BYTES || (can_come_back && loops_into_entry))
        return "its first bytes have no room for a jump";
    return NULL;
}

bool relocation_add(Relocation *relocation, const Symbol *symbol, GError **error)
{
    Image *image = relocation->image;
    if (image_header(image)->e_machine != EM_X86_64)
        return FAIL(
            error, "only x86-64 code can be moved; benchwhy layout --build varies it by compiling");
    g_autofree char *name = image_name_of(image, symbol);
    GArray *instructions = instructions_of(image, symbol);
    if (!instructions)
        return FAIL(error, "%s cannot be moved: it holds bytes that are no instructions", name);
    Piece *piece = g_memdup2(
        &(Piece){*symbol, instructions, g_array_new(false, false, sizeof(Edit))}, sizeof(Piece));
    bool has_computed_jump = false;
    const char *obstacle = obstacle_in(piece, &has_computed_jump);
    if (obstacle) {
        piece_free(piece);
        return FAIL(error, "%s cannot be moved: %s", name, obstacle);
    }
    if (has_computed_jump)
        find_tables(image, piece);
    g_ptr_array_add(relocation->pieces, piece);
    return true;
}

void moved_code_aim_outward(MovedCode *moved, guint place, int64_t amount)
{
    add_to_distance(moved->copy->data + place, amount);
    g_array_prepend_val(moved->edits, ((Edit){.kind = EDIT_OUTWARD, .address = place}));
}

/* A short jump cannot reach the image, so it goes to a long one after the function. */
static void add_stub(MovedCode *moved, uint64_t address, guint place, const Instruction *jump)
{
    guint stub = moved->copy->len;
    moved->copy->data[place + jump->distance_offset] = (uint8_t)(stub - place - jump->length);
    g_byte_array_append(moved->copy, (const uint8_t[]){JUMP_OPCODE, 0, 0, 0, 0}, JUMP_BYTES);
    moved_code_aim_outward(moved, stub + 1,
                           (int64_t)(jump->target - (address + stub + JUMP_BYTES)));
}

static void lay_out_piece(const Image *image, const Piece *piece, uint64_t address,
                          MovedCode *moved)
{
    const Symbol *symbol = &piece->symbol;
    guint start = moved->copy->len;
    int64_t distance = (int64_t)(address + start - symbol->address);
    g_byte_array_append(moved->copy, image_bytes(image, symbol->address, symbol->size),
                        (guint)symbol->size);
    for (guint i = 0; i < piece->instructions->len; i++) {
        const Instruction *at = instruction_at(piece, i);
        guint place = start + (guint)(at->address - symbol->address);
        /* A function's own address must stay what the rest of the program knows it by. */
        bool leaves = at->target ? !holds(piece, at->target)
                                 : at->reference && (!holds(piece, at->reference) ||
                                                     at->reference == symbol->address);
        if (leaves && at->distance_size == 1)
            add_stub(moved, address, place, at);
        else if (leaves)
            moved_code_aim_outward(moved, place + at->distance_offset, -distance);
    }
    /* Hand-written code may run off its end, into the next symbol. */
    Instruction onward = {
        .length = 2, .distance_offset = 1, .target = symbol->address + symbol->size};
    Flow last = instruction_at(piece, piece->instructions->len - 1)->flow;
    if (last != FLOW_RETURN && last != FLOW_JUMP && moved->copy->len == start + symbol->size) {
        g_byte_array_append(moved->copy, (const uint8_t[]){0xeb, 0}, 2);
        add_stub(moved, address, moved->copy->len - 2, &onward);
    }
    for (guint i = 0; i <= piece->table_edits->len; i++) {
        Edit edit = i < piece->table_edits->len
                        ? g_array_index(piece->table_edits, Edit, i)
                        : (Edit){.kind = EDIT_ENTRY, .address = symbol->address};
        edit.distance = distance;
        g_array_append_val(moved->edits, edit);
    }
    moved->entry_point += holds(piece, moved->entry_point) ? (uint64_t)distance : 0;
}

MovedCode relocation_lay_out(const Relocation *relocation, uint64_t address, unsigned offset)
{
    MovedCode moved = {g_byte_array_new(), g_array_new(false, false, sizeof(Edit)),
                       image_header(relocation->image)->e_entry};
    FOR_EACH (const Piece, piece, relocation->pieces) {
        while (moved.copy->len < offset || moved.copy->len % LINE != offset % LINE)
            g_byte_array_append(moved.copy, &(uint8_t){TRAP}, 1);
        lay_out_piece(relocation->image, piece, address, &moved);
    }
    return moved;
}

void moved_code_clear(MovedCode *moved)
{
    g_byte_array_unref(moved->copy);
    g_array_unref(moved->edits);
}

void moved_code_append(const MovedCode *moved, const Image *image, MoveHeader header,
                       GByteArray *moves)
{
    struct stat status = {0};
    fstat(image->file.descriptor, &status);
    header.device = status.st_dev;
    header.inode = status.st_ino;
    header.size = moved->copy->len;
    header.edit_count = moved->edits->len;
    g_byte_array_append(moves, (const uint8_t *)&header, sizeof header);
    g_byte_array_append(moves, moved->copy->data, moved->copy->len);
    g_byte_array_append(moves, (const uint8_t *)moved->edits->data,
                        moved->edits->len * (guint)sizeof(Edit));
}
