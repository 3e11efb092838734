#include "binary/instruction.h"
#include "probes/knobs/relocation.h"
#include "support/built.h"

#if defined(__x86_64__)
enum { COPY = 0x200000, OFFSET = 24 };

static MovedCode moved_copy(Image *image, const char *name)
{
    g_autoptr(Relocation) relocation = relocation_new(image);
    g_assert_true(relocation_add(relocation, symbol_named(image, name), NULL));
    return relocation_lay_out(relocation, COPY, OFFSET);
}

static Instruction in_copy(const Image *image, const MovedCode *moved, uint64_t start, uint64_t at)
{
    Instruction instruction;
    g_assert_true(decode_x86_64(image, moved->copy->data + (at - start),
                                moved->copy->len - (at - start), at, &instruction));
    return instruction;
}

TEST(a_copy_reaches_the_same_code_and_data_wherever_it_is_mapped)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "movable.s", "");
    const Symbol *symbol = symbol_named(image, "reads_and_calls");
    g_autoptr(GArray) original = instructions_of(image, symbol);
    for (int64_t slide = 0; slide <= 3 * MOVE_GRAIN; slide += 3 * MOVE_GRAIN) {
        g_auto(MovedCode) moved = moved_copy(image, "reads_and_calls");
        uint8_t entry[sizeof(uint64_t)] = {0};
        for (guint i = 0; i < moved.edits->len; i++) {
            const Edit *edit = &g_array_index(moved.edits, Edit, i);
            edit_apply(edit, edit->kind == EDIT_ENTRY ? entry : moved.copy->data + edit->address, 0,
                       slide);
        }
        uint64_t start = COPY + (uint64_t)slide;
        Instruction jump, load = in_copy(image, &moved, start, start + OFFSET);
        g_assert_cmphex(load.reference, ==, g_array_index(original, Instruction, 0).reference);
        g_assert_cmphex(in_copy(image, &moved, start, load.address + load.length).target, ==,
                        symbol_named(image, "too_small")->address);
        g_assert_true(decode_x86_64(image, entry, sizeof entry, symbol->address, &jump));
        g_assert_cmphex(jump.target, ==, start + OFFSET);
    }
    g_assert_false(function_is_leaf(image, symbol));
    g_assert_true(function_is_leaf(image, symbol_named(image, "switches")));
}

TEST(a_short_jump_and_running_off_the_end_lead_back_to_the_image)
{
    static const char *const cases[][2] = {{"leaves_by_short_jump", "too_small"},
                                           {"runs_on", "switches"}};
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "movable.s", "");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(MovedCode) moved = moved_copy(image, cases[i][0]);
        Instruction add = in_copy(image, &moved, COPY, COPY + OFFSET);
        Instruction to_stub = in_copy(image, &moved, COPY, add.address + add.length);
        g_assert_cmphex(in_copy(image, &moved, COPY, to_stub.target).target, ==,
                        symbol_named(image, cases[i][1])->address);
    }
}

TEST(each_case_of_a_switch_follows_the_copy)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "movable.s", "");
    g_auto(MovedCode) moved = moved_copy(image, "switches");
    uint64_t table = in_copy(image, &moved, COPY, COPY + OFFSET).reference;
    int cases = 0;
    for (guint i = 0; i < moved.edits->len; i++) {
        const Edit *edit = &g_array_index(moved.edits, Edit, i);
        if (edit->kind != EDIT_TABLE)
            continue;
        int32_t entry[2] = {0};
        memcpy(entry, image_bytes(image, edit->address, 4), 4);
        edit_apply(edit, (uint8_t *)entry, 0, 0);
        g_assert_cmpint(in_copy(image, &moved, COPY, table + (uint64_t)entry[0]).flow, ==,
                        FLOW_RETURN);
        cases++;
    }
    g_assert_cmpint(cases, ==, 2);
}

TEST(what_cannot_be_moved_is_refused_with_the_reason)
{
    static const char *const cases[][2] = {{"too_small", "no room for a jump"},
                                           {"holds_data", "no instructions"}};
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "movable.s", "");
    g_autoptr(Relocation) relocation = relocation_new(image);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(relocation_add(relocation, symbol_named(image, cases[i][0]), &error));
        ASSERT_CONTAINS(error->message, cases[i][1]);
    }
}
#else
TEST(other_processors_are_refused_with_the_reason)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "specimen.c", "-O2");
    g_autoptr(Relocation) relocation = relocation_new(image);
    g_autoptr(GError) error = NULL;
    g_assert_false(relocation_add(relocation, symbol_named(image, "host"), &error));
    ASSERT_CONTAINS(error->message, "only x86-64");
}
#endif
