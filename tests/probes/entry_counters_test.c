#include "preload/knobs.h"
#include "probes/count/entry_counters.h"
#include "support/built.h"

static unsigned add(MovedCode *moved, Image *image, const char *name, unsigned slot)
{
    return entry_counters_add(moved, 0, image, symbol_named(image, name), slot);
}

#if defined(__x86_64__)
static void write_in(const Shell *shell, const char *name, const void *bytes, size_t size)
{
    g_autofree char *path = g_build_filename(shell->folder, name, NULL);
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

TEST(calls_are_counted_over_all_processes_and_the_program_still_works)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "entries.s", "");
    g_auto(MovedCode) moved = entry_counters_new();
    g_assert_cmpuint(add(&moved, image, "reads", 1), ==, 2);
    g_assert_cmpuint(add(&moved, image, "branches", 2), ==, 6);
    g_assert_cmpuint(add(&moved, image, "hands_on", 3), ==, 3);
    g_autoptr(GByteArray) moves = g_byte_array_new();
    moved_code_append(&moved, image, (MoveHeader){0}, moves);
    write_in(shell, "moves", moves->data, moves->len);
    write_in(shell, "counters", (const char[COUNTER_BYTES]){0}, COUNTER_BYTES);
    g_autofree char *command =
        g_strdup_printf("LD_PRELOAD=" BUILD_FOLDER "/benchwhy-preload.so " MOVE_VARIABLE
                        "=moves " COUNTERS_VARIABLE "=counters sh -c '%s && %s' && "
                        "od -An -tu8 -w32 -N32 counters | tr -s ' '",
                        image->path, image->path);
    shell_run(shell, 0, command);
    g_assert_cmpstr(shell->out, ==, " 1 2 6 2\n");
}

TEST(a_start_that_cannot_be_replaced_is_left_alone)
{
    static const char *const names[] = {"calls_at_once", "loops_from_entry", "is_jumped_into",
                                        "too_small"};
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "entries.s", "");
    g_auto(MovedCode) moved = entry_counters_new();
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_assert_cmpuint(add(&moved, image, names[i], 1), ==, 0);
    g_assert_cmpuint(moved.edits->len, ==, 0);
}
#else
TEST(other_processors_code_is_left_alone)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "specimen.c", "-O2");
    g_auto(MovedCode) moved = entry_counters_new();
    g_assert_cmpuint(add(&moved, image, "host", 1), ==, 0);
}
#endif
