#include "binary/address_space.h"
#include "support/built.h"

TEST(a_function_is_found_by_name_and_by_any_of_its_addresses)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "specimen.c", "-O2");
    const Symbol *host = symbol_named(image, "host");
    g_autofree char *command = g_strdup_printf("nm '%s' | grep ' host$'", image->path);
    shell_run(shell, 0, command);
    g_assert_cmphex(host->address, ==, g_ascii_strtoull(shell->out, NULL, 16));
    const GArray *symbols = image_symbols(image);
    g_assert_true(symbols_at(symbols, host->address) == host);
    g_assert_true(symbols_at(symbols, host->address + host->size - 1) == host);
    g_assert_true(symbols_at(symbols, host->address + host->size) != host);
    g_assert_null(symbols_at(symbols, 0));
    g_assert_null(image_function(image, "seed"));
}

TEST(a_stripped_function_is_known_from_its_unwind_entry)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) whole = image_built(shell, "specimen.c", "-O2");
    g_autoptr(Image) stripped = image_built(shell, "specimen.c", "-O2 -s");
    uint64_t address = symbol_named(whole, "host")->address;
    const Symbol *found = symbols_at(image_symbols(stripped), address + 4);
    g_assert(found);
    g_assert_cmphex(found->address, ==, address);
    g_autofree char *name = image_name_of(stripped, found);
    ASSERT_CONTAINS(name, "+0x");
    g_assert_true(symbol_named(stripped, name) == found);
}

TEST(names_are_demangled_and_clones_folded)
{
    static const char *const cases[][2] = {{"_ZN5space4workEi", "space::work"},
                                           {"_ZN5space4workEi.isra.0.cold", "space::work"},
                                           {"_RNvCs1234_5crate4work", "crate::work"},
                                           {"memcpy@GLIBC_2.14", "memcpy"},
                                           {"main.coldStart", "main.coldStart"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = name_for_people(cases[i][0]);
        g_assert_cmpstr(name, ==, cases[i][1]);
    }
}

TEST(an_image_says_how_it_was_built)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) plain = image_built(shell, "specimen.c", "-O2");
    g_autoptr(Image) checked = image_built(shell, "specimen.c", "-fsanitize=address");
    g_autoptr(Image) whole = image_built(shell, "specimen.c", "-static");
    g_assert_null(image_sanitizer(plain));
    g_assert_cmpstr(image_sanitizer(checked), ==, "AddressSanitizer");
    g_autofree char *loader = image_loader(plain), *compilers = image_compilers(plain);
    ASSERT_CONTAINS(loader, "/ld-linux");
    ASSERT_CONTAINS(compilers, "GCC");
    g_assert_null(image_loader(whole));
}

TEST(what_is_no_program_is_refused_by_name)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(image_open(SOURCE_FOLDER "/README.md", &error));
    ASSERT_CONTAINS(error->message, "README.md is not a 64-bit ELF");
}

TEST(a_signature_is_stripped_whatever_the_width_of_addresses)
{
    g_assert_cmphex(without_authentication(0x002daaaab0c01234, 0xffffe0001000), ==, 0xaaaab0c01234);
    g_assert_cmphex(without_authentication(0x5b6dc155b0c01234, 0x7fe0001000), ==, 0x55b0c01234);
    g_assert_cmphex(without_authentication(0x003faaaab0c01234, 0xfffffe0001000), ==,
                    0xfaaaab0c01234);
    g_assert_cmphex(without_authentication(0x0041000000401234, 0xffffe0001000), ==, 0x401234);
    g_assert_cmphex(without_authentication(0xffffe0000ff0, 0xffffe0001000), ==, 0xffffe0000ff0);
}
