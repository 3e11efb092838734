/* Live runs of programs that print several figures, with effects far above any noise. */
#include "support/shell.h"

#define BUILD_PIPELINES                                                                            \
    "cc -O2 -g $SOURCE/examples/pipeline.c -o old && "                                             \
    "cc -O2 -g -DCHANGED $SOURCE/examples/pipeline.c -o new"

/* The value at `field` in the first finding of that rule that is about that figure. */
static const char *of_finding(const Shell *shell, const char *rule, const char *figure,
                              const char *field)
{
    for (size_t i = 0; i < shell_length(shell, "/findings"); i++) {
        g_autofree char *own = g_strdup_printf("/findings/%zu/rule", i),
                        *about = g_strdup_printf("/findings/%zu/where/benchmark", i),
                        *wanted = g_strdup_printf("/findings/%zu/%s", i, field);
        if (g_str_equal(shell_text(shell, own), rule) &&
            g_str_equal(shell_text(shell, about), figure))
            return shell_text(shell, wanted);
    }
    return "";
}

TEST(each_changed_figure_is_answered_from_its_own_span)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(
        shell, 0,
        BUILD_PIPELINES
        " && VALGRIND_OPTS=--leak-check=full benchwhy explain --json -r20 --budget 20 ./old ./new");
    g_assert_cmpstr(of_finding(shell, "more-work", "filter", "proof"), ==, "count");
    g_assert_cmpstr(of_finding(shell, "more-work", "filter", "where/function"), ==, "filter");
    ASSERT_CONTAINS(of_finding(shell, "waiting", "encode", "headline"), "off the processor");
    g_assert_cmpstr(of_finding(shell, "more-work", "encode", "proof"), ==, "");
}

TEST(figures_are_contrasted_when_they_are_named)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              BUILD_PIPELINES
              " && benchwhy explain --json -r15 --budget 5 --compare DECODE,filter ./new");
    g_assert_cmpstr(shell_text(shell, "/questions/0/kind"), ==, "contrast");
    g_assert_cmpstr(shell_text(shell, "/questions/0/base/benchmark"), ==, "decode");
    g_assert_cmpstr(shell_text(shell, "/questions/0/other/benchmark"), ==, "filter");
    shell_run(shell, 2, "benchwhy explain --compare decode,nonesuch ./new");
    ASSERT_CONTAINS(shell->err, "'decode', 'filter', 'encode'");
}

TEST(timers_are_found_among_a_million_clock_reads)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "cc -O2 -g $SOURCE/tests/programs/chatty.c -o chatty && benchwhy explain --json -r3 "
              "--budget 3 ./chatty");
    g_assert_cmpstr(of_finding(shell, "dead-code", "time", "outcome"), ==, "ruled-out");
    ASSERT_CONTAINS(of_finding(shell, "dead-code", "time", "headline"), "work runs between");
}

TEST(stages_keep_their_own_timers_beside_a_start_up_and_a_logger_that_read_the_clock)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "cc -O2 -g $SOURCE/tests/programs/logging.c -o logging && benchwhy explain --json "
              "-r3 --budget 3 ./logging");
    ASSERT_CONTAINS(of_finding(shell, "waiting", "flush", "headline"), "off the processor");

    ASSERT_CONTAINS(of_finding(shell, "dead-code", "validate", "headline"),
                    "validate runs between");
}

TEST(a_gate_with_nothing_to_compare_fails)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 1, "benchwhy time -r3 --fail-on worse true");
    ASSERT_CONTAINS(shell->err, "nothing to judge");
    shell_run(
        shell, 1,
        "echo 'BenchmarkA 10 5000 ns/op' >a && echo 'BenchmarkB 10 5000 ns/op' >b && benchwhy read "
        "--fail-on any a b");
    shell_run(shell, 0, "benchwhy time -r3 --fail-on failed-runs true");
}

TEST(a_record_keeps_only_the_line_of_output_that_differs)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "printf 'token=%s\\nsum=1\\n' SECRET >a && printf 'token=%s\\nsum=2\\n' SECRET >b && "
              "benchwhy explain -r3 --budget 1 --save kept 'cat a' 'cat b' && grep -q sum=2 kept");
    shell_run(shell, 1, "grep SECRET kept");
}
