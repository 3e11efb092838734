#include "binary/fingerprint.h"

#include "base/arrays.h"
#include "binary/instruction.h"

/* For each byte of the function, how many instructions other than padding come before it. */
static Indexes ordinals_of(const GArray *instructions)
{
    Indexes ordinals = {0};
    int count = 0;
    for (guint i = 0; i < instructions->len; i++) {
        const Instruction *instruction = &g_array_index(instructions, Instruction, i);
        for (unsigned byte = 0; byte < instruction->length; byte++)
            indexes_add(&ordinals, count);
        count += instruction->flow != FLOW_PADDING;
    }
    return ordinals;
}

static uint64_t hash_of_callee(Image *image, const Instruction *instruction)
{
    bool leaves = instruction->flow != FLOW_ON && instruction->flow != FLOW_RETURN;
    const char *callee = leaves ? instruction_callee(image, instruction) : NULL;
    g_autofree char *name = callee ? name_for_people(callee) : NULL;
    return name ? g_str_hash(name) : 0;
}

static uint64_t hash_of_part(Image *image, const Symbol *symbol, const GArray *instructions)
{
    g_auto(Indexes) ordinals = ordinals_of(instructions);
    uint64_t hash = 0;
    for (guint i = 0; i < instructions->len; i++) {
        const Instruction *instruction = &g_array_index(instructions, Instruction, i);
        uint64_t offset = instruction->target - symbol->address;
        if (instruction->flow != FLOW_PADDING)
            hash = hash_mix(hash_mix(hash, instruction->shape),
                            offset < ordinals.count ? (uint64_t)ordinals.at[offset]
                                                    : hash_of_callee(image, instruction));
    }
    return hash;
}

uint64_t fingerprint_of(Image *image, const GPtrArray *parts)
{
    /* A sum, since the linker may put the clones in any order. */
    uint64_t total = 0;
    FOR_EACH (const Symbol, symbol, parts) {
        g_autoptr(GArray) instructions = instructions_of(image, symbol);
        if (!instructions)
            return 0;
        total += hash_of_part(image, symbol, instructions);
    }
    return total;
}

/* `names` holds those demangled so far. NULL for an instruction of the host's own. */
static const char *origin_of(Image *image, const Symbol *host, uint64_t address, GHashTable *names)
{
    g_autoptr(GArray) frames = debug_info_frames(image_debug_info(image), host->address, address);
    const char *raw_name = g_array_index(frames, SourceFrame, frames->len - 1).raw_name;
    if (raw_name && !g_hash_table_contains(names, raw_name))
        g_hash_table_insert(names, (void *)raw_name, name_for_people(raw_name));
    return raw_name ? g_hash_table_lookup(names, raw_name) : NULL;
}

GHashTable *fingerprints_of_inlined(Image *image, const GPtrArray *host_parts)
{
    GHashTable *totals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    /* Each distinct operation counts once, since the host may hold any number of copies. */
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Symbol, host, host_parts) {
        g_autoptr(GArray) instructions = instructions_of(image, host);
        for (guint i = 0; instructions && i < instructions->len; i++) {
            const Instruction *at = &g_array_index(instructions, Instruction, i);
            bool counts = at->flow != FLOW_PADDING && at->flow != FLOW_JUMP && !at->is_move;
            const char *name = counts ? origin_of(image, host, at->address, names) : NULL;
            if (!name || !g_hash_table_add(
                             seen, GSIZE_TO_POINTER(hash_mix(at->operation, g_str_hash(name)))))
                continue;
            uint64_t total = GPOINTER_TO_SIZE(g_hash_table_lookup(totals, name)) + at->operation;
            g_hash_table_insert(totals, g_strdup(name), GSIZE_TO_POINTER(total));
        }
    }
    return totals;
}

bool looks_unoptimised(const Image *image, const Symbol *symbol)
{
    g_autoptr(GArray) instructions = instructions_of(image, symbol);
    if (!instructions || instructions->len < 8)
        return false;
    /* An optimiser spills too when registers run out, but it also aligns its loops. */
    guint in_frame = 0, counted = 0, first_padding = 0, last_return = 0;
    for (guint i = 0; i < instructions->len; i++) {
        const Instruction *instruction = &g_array_index(instructions, Instruction, i);
        in_frame += instruction->uses_frame && instruction->flow != FLOW_PADDING;
        counted += instruction->flow != FLOW_PADDING;
        if (instruction->flow == FLOW_PADDING && instruction->length > 1 && !first_padding)
            first_padding = i;
        last_return = instruction->flow == FLOW_RETURN ? i : last_return;
    }
    bool aligns_loops = first_padding > 0 && first_padding + 4 < last_return;
    return !aligns_loops && in_frame >= 0.3 * counted;
}
