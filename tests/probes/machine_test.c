#include "probes/count/counters.h"
#include "probes/host/topology.h"
#include "probes/peak/kernels.h"
#include "probes/run/program.h"
#include "support/shell.h"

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

TEST(counters_are_scaled_only_from_enough_of_the_run)
{
    g_assert_cmpfloat(counter_value(&(CounterReading){300, 40, 30}, 1), ==, 400);
    g_assert_true(isnan(counter_value(&(CounterReading){100, 40, 10}, 1)));
    g_assert_true(isnan(counter_value(&(CounterReading){0, 40, 0}, 1)));
    g_assert_true(isnan(counter_value(NULL, 0)));
}

TEST(counters_add_up_over_kinds_of_core)
{
    const CounterReading moved[] = {{900, 100, 30}, {700, 100, 70}},
                         stayed[] = {{0, 100, 0}, {1000, 100, 100}},
                         took_turns[] = {{600, 100, 20}, {600, 100, 60}},
                         one_not_opened[] = {{2100, 100, 70}, {0, 0, 0}};
    g_assert_cmpfloat(counter_value(moved, 2), ==, 1600);
    g_assert_cmpfloat(counter_value(stayed, 2), ==, 1000);
    g_assert_cmpfloat(counter_value(took_turns, 2), ==, 1500);
    g_assert_true(isnan(counter_value(one_not_opened, 2)));
}

TEST(each_kind_of_core_is_named_in_the_event)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "mkdir cpu_core uncore_imc && echo 4 >cpu_core/type && echo 0-7 >cpu_core/cpus && "
              "echo 20 >uncore_imc/type && echo 0 >uncore_imc/cpumask");
    CounterSet set = counters_of_cores(shell->folder);
    g_assert_true(set.units == 1 && set.configs[1][0] == 1);
    shell_run(shell, 0, "mkdir cpu_atom && echo 10 >cpu_atom/type && echo 8-15 >cpu_atom/cpus");
    set = counters_of_cores(shell->folder);
    g_assert_cmpuint(set.units, ==, 2);
    g_assert_cmphex(MIN(set.configs[1][0], set.configs[1][1]), ==, 0x400000001);
    g_assert_cmphex(MAX(set.configs[1][0], set.configs[1][1]), ==, 0xa00000001);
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
