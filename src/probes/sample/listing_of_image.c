#include "probes/sample/listing_of_image.h"

#include "binary/instruction.h"
#include "formats/lines.h"
#include "formats/profiles/objdump.h"
#include "probes/sample/source_lines.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A short function that reads a timer, such as now(), is taken for one. */
static bool is_timer_wrapper(Image *image, uint64_t address)
{
    const Symbol *symbol = symbols_at(image_symbols(image), address);
    g_autoptr(GArray) instructions =
        symbol && symbol->raw_name && symbol->address == address && symbol->size < 256
            ? instructions_of(image, symbol)
            : NULL;
    int timers = 0;
    for (guint i = 0; instructions && i < instructions->len; i++) {
        const Instruction *instruction = &g_array_index(instructions, Instruction, i);
        const char *callee = instruction->flow == FLOW_CALL || instruction->flow == FLOW_JUMP
                                 ? instruction_callee(image, instruction)
                                 : NULL;
        g_autofree char *text = instruction_text(image, instruction, false);
        timers += (callee && is_timer_function(callee)) || g_str_has_prefix(text, "rdtsc");
    }
    return timers == 1;
}

static void name_operand(Image *image, const Symbol *own, const Instruction *instruction,
                         Statement *statement)
{
    uint64_t address = instruction->reference ? instruction->reference : instruction->absolute;
    const Symbol *named = symbols_at(image_symbols(image), address);
    bool leaves =
        instruction->flow > FLOW_PADDING && instruction->flow != FLOW_RETURN &&
        (instruction->target - own->address >= own->size || instruction->flow == FLOW_CALL);
    const char *raw = leaves ? instruction_callee(image, instruction)
                             : (named && named->address == address ? named->raw_name : NULL);
    g_autofree char *name =
        raw ? (strstr(raw, ".cold") ? g_strdup(raw) : name_for_people(raw)) : NULL;
    statement->target = instruction->target ? (double)instruction->target : NAN;
    statement->refers = address ? (double)address : NAN;
    text_set(&statement->symbol, name);
    if (name) {
        text_append(&statement->text, " <%s>", name);
        text_append(&statement->shape, " <%s>", name);
    }
    statement->reads_timer =
        g_str_has_prefix(statement->text, "rdtsc") ||
        (instruction->flow == FLOW_CALL &&
         (is_timer_function(statement->symbol) || is_timer_wrapper(image, instruction->target)));
}

static void add_source(Image *image, const Symbol *symbol, Statement *statement,
                       const Statement *previous)
{
    g_autoptr(GArray) frames =
        debug_info_frames(image_debug_info(image), symbol->address, (uint64_t)statement->address);
    const SourceFrame *frame = &g_array_index(frames, SourceFrame, frames->len - 1);
    text_set(&statement->file, frame->file);
    statement->line = frame->line;
    if (previous && previous->line == frame->line && g_str_equal(previous->file, statement->file))
        return;
    g_autofree char *source = source_lines(statement->file, frame->line, frame->line);
    text_set(&statement->source, source ? g_strstrip(source) : "");
}

/* Our Arm64 decoder knows what instructions do, but not what they are called. */
static void borrow_texts(const Image *image, const Symbol *symbol, Listing *listing)
{
    g_autofree char *from = g_strdup_printf("--start-address=%" PRIu64, symbol->address),
                    *to =
                        g_strdup_printf("--stop-address=%" PRIu64, symbol->address + symbol->size);
    const char *words[] = {"aarch64-linux-gnu-objdump", "-dC", from, to, "--", image->path, NULL};
    g_autofree char *text = NULL;
    if (!g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                      NULL, NULL, &text, NULL, NULL, NULL))
        return;
    g_autoptr(GPtrArray) lines = lines_cut(text);
    g_autoptr(GPtrArray) printed = objdump_read(lines);
    for (guint i = 0; printed->len > 0 && i < listing->statements->len; i++) {
        Statement *statement = listing->statements->pdata[i];
        int place = listing_place(printed->pdata[0], statement->address);
        const Statement *theirs = place >= 0 ? listing_at(printed->pdata[0], place) : NULL;
        if (!theirs)
            continue;
        text_set(&statement->text, theirs->text);
        text_set(&statement->shape, theirs->shape);
        text_set(&statement->symbol, theirs->symbol);
        statement->reads_timer |= theirs->reads_timer;
    }
}

Listing *listing_of_symbol(Image *image, const Symbol *symbol, GError **error)
{
    g_autofree char *name = image_name_of(image, symbol);
    g_autoptr(GArray) instructions = instructions_of(image, symbol);
    if (!instructions) {
        error_set(error, ERROR_FAILED,
                  "%s: %s cannot be decoded; the file is damaged, or is not for x86-64 or Arm64",
                  image->path, name);
        return NULL;
    }
    Listing *listing = object_new(&listing_schema);
    text_set(&listing->key, name);
    const Statement *previous = NULL;
    for (guint i = 0; i < instructions->len; i++) {
        const Instruction *instruction = &g_array_index(instructions, Instruction, i);
        Statement *statement = objects_add(listing->statements, &statement_schema);
        g_autofree char *text = instruction_text(image, instruction, true),
                        *shape = instruction_text(image, instruction, false);
        statement->address = (double)instruction->address;
        statement->length = (int)instruction->length;
        statement->flow = instruction->flow;
        text_set(&statement->text, text);
        text_set(&statement->shape, shape);
        name_operand(image, symbol, instruction, statement);
        add_source(image, symbol, statement, previous);
        previous = statement;
    }
    if (image_header(image)->e_machine == EM_AARCH64)
        borrow_texts(image, symbol, listing);
    return listing;
}
