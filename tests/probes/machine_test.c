#include "probes/launcher.h"
#include "probes/peak/kernels.h"
#include "probes/program.h"
#include "probes/topology.h"
#include "support/test.h"

TEST(every_kernel_does_the_arithmetic_that_it_counts)
{
    for (const ArithmeticKernel *kernel = arithmetic_kernels; kernel->family; kernel++)
        g_assert_true(!kernel->is_supported() || kernel->run(1000) == 1000.0 * kernel->chains);
    g_assert_cmpint(add_chain(10), ==, 10 * ADDS_IN_A_ROUND);
    for (const MemoryKernel *kernel = memory_kernels;
         kernel->is_supported && kernel->is_supported(); kernel++) {
        _Alignas(64) double a[128] = {0}, b[128], c[128];
        for (int i = 0; i < 128; i++)
            b[i] = i, c[i] = 2 * i;
        kernel->triad(a, b, c, 128);
        kernel->read(a, 128);
        for (int i = 0; i < 128; i++)
            g_assert_cmpfloat(a[i], ==, 7 * i);
    }
}

TEST(hyperthreads_are_not_cores)
{
    g_setenv("HWLOC_SYNTHETIC", "l3:1(size=8MiB) core:6 pu:2", true);
    g_auto(Topology) topology = {0};
    g_assert_true(topology_load(&topology, NULL));
    g_unsetenv("HWLOC_SYNTHETIC");
    g_assert_true(topology.cores == 6 && topology.threads == 12 && topology.sharers[2] == 6);
}

TEST(counters_are_scaled_and_never_zero_for_unknown)
{
    g_assert_cmpfloat(counter_value((CounterReading){100, 40, 10}), ==, 400);
    g_assert_true(isnan(counter_value((CounterReading){0, 40, 0})));
}

TEST(a_version_stays_text_inside_any_quotes)
{
    g_autofree char *command = command_with("a {v} '<{v}>' \"<{v}>\"", "{v}", "it's $(x)");
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    g_assert_cmpstrv(words,
                     ((const char *[]){"a", "it's $(x)", "<it's $(x)>", "<it's $(x)>", NULL}));
    g_assert_false(text_needs_shell(command));
}
