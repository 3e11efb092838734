#include "binary/fingerprint.h"
#include "support/built.h"

static uint64_t whole(Image *image, const char *name)
{
    uint64_t fingerprint = fingerprint_of(image, image_function(image, name));
    g_assert_cmphex(fingerprint, !=, 0);
    return fingerprint;
}

static uint64_t inlined(Image *image, const char *name)
{
    g_autoptr(GHashTable) all = fingerprints_of_inlined(image, image_function(image, "host"));
    g_assert_true(g_hash_table_contains(all, name));
    return GPOINTER_TO_SIZE(g_hash_table_lookup(all, name));
}

TEST(moving_code_and_data_changes_no_fingerprint)
{
    static const char *const flags[][2] = {
        {"-O2", "-O2 -DSHIFTED"}, {"-O2 -fno-pie -no-pie", "-O2 -fno-pie -no-pie -DSHIFTED"}};
    g_autoptr(Shell) shell = shell_new();
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        g_autoptr(Image) first = image_built(shell, "specimen.c", flags[i][0]);
        g_autoptr(Image) moved = image_built(shell, "specimen.c", flags[i][1]);
        g_assert_cmphex(symbol_named(first, "host")->address, !=,
                        symbol_named(moved, "host")->address);
        g_assert_cmphex(whole(first, "host"), ==, whole(moved, "host"));
        g_assert_cmphex(whole(first, "caller"), ==, whole(moved, "caller"));
    }
}

TEST(an_edit_shows_in_its_own_function_and_its_host_only)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) first = image_built(shell, "specimen.c", "-O2 -g");
    g_autoptr(Image) edited = image_built(shell, "specimen.c", "-O2 -g -DEDITED");
    g_assert_cmphex(inlined(first, "scramble"), !=, inlined(edited, "scramble"));
    g_assert_cmphex(whole(first, "host"), !=, whole(edited, "host"));
    g_assert_cmphex(inlined(first, "fold"), ==, inlined(edited, "fold"));
    g_assert_cmphex(whole(first, "caller"), ==, whole(edited, "caller"));
}

TEST(unoptimised_code_is_known_without_debug_information)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) slow = image_built(shell, "specimen.c", "-O0");
    g_autoptr(Image) fast = image_built(shell, "specimen.c", "-O2");
    g_assert_true(looks_unoptimised(slow, symbol_named(slow, "host")));
    g_assert_false(looks_unoptimised(fast, symbol_named(fast, "host")));
}
