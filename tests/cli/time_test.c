#include "support/shell.h"

TEST(hooks_run_in_hyperfines_order_with_its_variable)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "benchwhy time -w1 -r2 -s 'echo s >>log' -p 'echo p >>log' -C 'echo C >>log' -c "
              "'echo c >>log' "
              "'echo $HYPERFINE_ITERATION >>log' >/dev/null; xargs <log");
    g_assert_cmpstr(shell->out, ==, "s p warmup-0 C p 0 C p 1 C c\n");
}

TEST(parameters_multiply_and_reach_the_export)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "benchwhy time -r2 --style none -P n 0.5 1 -D 0.25 -L w 'a\\,b,c' 'echo {n} {w}' "
              "--export-json -");
    g_assert_cmpuint(shell_length(shell, "/results"), ==, 6);
    g_assert_cmpstr(shell_text(shell, "/results/1/command"), ==, "echo 0.75 a,b");
    g_assert_cmpstr(shell_text(shell, "/results/5/parameters/w"), ==, "c");
    g_assert_cmpuint(shell_length(shell, "/results/0/times"), ==, 2);
}

TEST(names_stay_text_in_every_export)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "benchwhy time -r2 --style none -n '=a|`b`\nc' true --export-csv - --export-markdown "
              "- --export-asciidoc - --export-orgmode -");
    ASSERT_CONTAINS(shell->out, "\n\"'=a|`b`\nc\",0.");
    ASSERT_CONTAINS(shell->out, "| `` =a\\|`b`\\nc `` | ");
    ASSERT_CONTAINS(shell->out, "| `pass:c[=a\\|`b`\\nc]` \n");
    ASSERT_CONTAINS(shell->out, "| ~=a~ \\vert{} =`b`\\nc=  |");
}

TEST(an_unwritable_path_is_refused_before_any_run)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 1, "benchwhy time 'touch ran' --export-csv no/such/file");
    ASSERT_CONTAINS(shell->err, "no/such/file");
    shell_run(shell, 1, "test -e ran");
}

TEST(a_failure_still_reports_and_saves)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 1,
              "benchwhy time -r9 --save kept 'test $HYPERFINE_ITERATION != 6 || ls nonesuch'");
    ASSERT_CONTAINS(shell->out, "nonesuch");
    shell_run(shell, 0, "benchwhy read --json kept");
    g_assert_cmpuint(shell_length(shell, "/subjects/0/series/0/values"), ==, 6);
}

TEST(a_signal_reports_cleans_up_and_leaves_nothing_running)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 130,
              "benchwhy time --json -r9 -c 'touch cleaned' 'test $HYPERFINE_ITERATION != 3 || "
              "{ setsid sleep 60 & echo $! >pid; wait; }' & while ! test -s pid; do sleep 0.05; "
              "done; kill $!; wait $!");
    g_assert_cmpuint(shell_length(shell, "/subjects/0/series/0/values"), ==, 3);
    shell_run(shell, 0, "test -e cleaned && ! kill -0 $(cat pid)");
}

TEST(a_command_that_fails_is_not_ranked)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0, "benchwhy time --json -i -r3 true false");
    g_assert_cmpuint(shell_length(shell, "/comparisons"), ==, 0);
    g_assert_cmpstr(shell_outcome(shell, "failed-runs"), ==, "confirmed");
    shell_run(shell, 1, "benchwhy time --timeout 0.1 'sleep 60'");
    ASSERT_CONTAINS(shell->out, "timed out");
}

TEST(memory_is_each_runs_own_and_can_fail_a_build)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 3,
              "benchwhy time --json -r12 --metric memory --fail-on worse true 'dd if=/dev/zero "
              "of=/dev/null bs=50M count=1'");
    g_assert_cmpfloat(shell_number(shell, "/subjects/0/series/0/values/11"), <, 1e7);
    g_assert_cmpfloat(shell_number(shell, "/subjects/1/series/0/values/11"), >, 5e7);
}

TEST(setups_that_differ_mean_blocks_and_a_warning)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "benchwhy time -r2 -L n 1,2 -s 'echo s{n} >>log' 'echo {n} >>log'; xargs <log");
    ASSERT_CONTAINS(shell->out, "in blocks");
    ASSERT_CONTAINS(shell->out, "s1 1 1 s2 2 2\n");
}

TEST(wrong_usage_exits_with_two)
{
    static const char *const lines[] = {"time",
                                        "time -r x true",
                                        "time -r2 -m3 true",
                                        "time -p a -p b true",
                                        "time -P n 3 1 true",
                                        "time --metric nonesuch true",
                                        "time --fail-on nonesuch true",
                                        "nonesuch",
                                        "read"};
    g_autoptr(Shell) shell = shell_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *command = g_strconcat("benchwhy ", lines[i], NULL);
        shell_run(shell, 2, command);
        ASSERT_CONTAINS(shell->err, "see: benchwhy help");
    }
}

TEST(very_short_runs_may_still_use_every_processor)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "cc -O2 -static -nostdlib $SOURCE/bench/only_exits.c -o brief && benchwhy time -r 40 "
              "--show-output "
              "-N ./brief ./brief ./brief ./brief ./brief nproc | grep -xE '[0-9]+' | sort -u | "
              "cmp - <(nproc)");
}
