/* Live runs, where the effect is several times any noise. */
#include "support/shell.h"

#define BUILD_PAIR(flags)                                                                          \
    "cc -O2 " flags " $SOURCE/examples/lookup.c -o old && cc -O2 " flags                           \
    " -DBROKEN $SOURCE/examples/lookup.c -o new"

TEST(the_function_at_fault_is_named_and_the_record_reads_back)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              BUILD_PAIR("-g") " && benchwhy explain --json --budget 100 -r15 --save kept ./old "
                               "./new | tee first");
    g_assert_cmpstr(shell_text(shell, "/findings/0/headline"), ==,
                    "in ./new, lookup calls digest 6.0 million times, up from 64");
    g_assert_cmpfloat(shell_number(shell, "/findings/0/where/line"), >, 10);
    shell_run(shell, 0, "benchwhy read --json kept | cmp - first");
}

TEST(the_timer_sampler_needs_neither_perf_nor_valgrind)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              BUILD_PAIR("-g") " && PATH=$(dirname $(command -v benchwhy)) benchwhy explain --json "
                               "-r15 --sampler timer ./old ./new");
    g_assert_cmpstr(shell_text(shell, "/findings/0/where/function"), ==, "lookup");
#if defined(__x86_64__)
    g_assert_cmpstr(shell_text(shell, "/findings/0/headline"), ==,
                    "in ./new, lookup calls digest 6.0 million times, up from 64");
#endif
}

TEST(stripped_code_is_named_by_offset)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0, BUILD_PAIR("-s") " && benchwhy explain --json --budget 3 -r15 ./old ./new");
    ASSERT_CONTAINS(shell_text(shell, "/findings/0/where/function"), "new+0x");
}

TEST(a_script_is_followed_to_an_unoptimised_child)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "cc $SOURCE/examples/blend.c -o bench && printf '#!/bin/sh\\n./bench\\ntrue' >run && "
              "chmod +x run && "
              "benchwhy explain --json --budget 2 -r3 ./run");
    g_assert_cmpstr(shell_text(shell, "/findings/0/rule"), ==, "debug-build");
    g_assert_cmpstr(shell_text(shell, "/findings/0/where/function"), ==, "blend");
}

TEST(a_static_program_is_beyond_the_timer)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "cc -O2 -static $SOURCE/examples/steady.c -o bench && benchwhy explain --json "
              "--budget 1 -r3 --sampler timer ./bench");
    g_assert_cmpstr(shell_outcome(shell, "debug-build"), ==, "not-checked");
}

TEST(a_harnesss_own_benchmarks_are_judged)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "benchwhy time --json -r12 'echo BenchmarkA-2 9 10.$$ ns/op' 'echo BenchmarkA-2 9 "
              "30.$$ ns/op'");
    g_assert_cmpstr(shell_text(shell, "/comparisons/0/metric"), ==, "BenchmarkA-2");
    g_assert_cmpstr(shell_text(shell, "/comparisons/0/verdict"), ==, "worse");
}

TEST(a_missing_program_is_named)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 1, "benchwhy explain ./nonesuch");
    g_assert_cmpstr(shell->err, ==, "benchwhy: cannot run ./nonesuch: no such file\n");
}

TEST(a_missing_valgrind_is_named_even_when_the_budget_is_spent)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "cc -O2 -g $SOURCE/examples/steady.c -o bench && tool=$(command -v benchwhy) && "
              "PATH=/nowhere $tool explain --budget 0 --json ./bench './bench 4000'");
    ASSERT_CONTAINS(shell->out, "need valgrind");
}
