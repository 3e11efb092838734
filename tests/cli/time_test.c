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
                                        "time --metrics '' true",
                                        "time --metrics time,instructions true",
                                        "time --metrics time_cpu:kB true",
                                        "time --metrics time_cpu,time_cpu true",
                                        "time --env A true",
                                        "time --env 1A=b true",
                                        "time --env A=1 --env B=2 true",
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

TEST(a_value_may_be_joined_to_a_letter_by_an_equals_sign)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "benchwhy time --style none -r=2 -Ni=1,300 -n=a -n =b --command-name==c false true "
              "true --export-json -");
    g_assert_cmpuint(shell_length(shell, "/results/0/times"), ==, 2);
    g_assert_cmpstr(shell_text(shell, "/results/0/command"), ==, "a");
    g_assert_cmpstr(shell_text(shell, "/results/1/command"), ==, "=b");
    g_assert_cmpstr(shell_text(shell, "/results/2/command"), ==, "=c");
    shell_run(shell, 0, "benchwhy time -iNr+1 false");
}

TEST(a_scan_gives_hyperfines_values_however_it_is_spelt)
{
    static const char *const scans[][2] = {
        {".1 .3 -D .1", "0.1 0.2 0.3\n"},
        {"-.5 .5 -D .5", "-0.5 0.0 0.5\n"},
        {"01 03", "1 2 3\n"},
        {"+1 2. -D 0.5", "1 1.5 2.0\n"},
        {"1_000 2_000 -D 1_000", "1000 2000\n"},
    };
    g_autoptr(Shell) shell = shell_new();
    for (size_t i = 0; i < G_N_ELEMENTS(scans); i++) {
        g_autofree char *command =
            g_strdup_printf("benchwhy time -r1 --style none --show-output -P x %s 'echo {x}' | "
                            "LC_ALL=C sort -n | xargs",
                            scans[i][0]);
        shell_run(shell, 0, command);
        g_assert_cmpstr(shell->out, ==, scans[i][1]);
    }
    shell_run(shell, 2, "benchwhy time -P x . 1 -D 1 true");
}

TEST(abbreviations_keep_their_meanings_beside_longer_names)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0, "benchwhy time --json --metr memory --min 3 --min-=3 -M3 true");
    g_assert_cmpstr(shell_text(shell, "/subjects/0/series/0/metric"), ==, "memory");
    shell_run(shell, 2, "benchwhy count --e a --e b true");
    ASSERT_CONTAINS(shell->err, "give --empty once");
}

TEST(a_missing_program_is_a_failure_that_can_be_ignored)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0, "benchwhy time --json -i -r4 -s 'cp /bin/true made' ./made nonesuch");
    g_assert_cmpuint(shell_length(shell, "/subjects/0/series/0/values"), ==, 4);
    ASSERT_CONTAINS(shell_text(shell, "/subjects/1/failure"), "no such program");
    g_assert_cmpuint(shell_length(shell, "/comparisons"), ==, 0);
    shell_run(shell, 0, "benchwhy time --ignore-failure=127 -m2 -w0 nonesuch");
    ASSERT_CONTAINS(shell->out, "2 of 2 runs");
    shell_run(shell, 1, "benchwhy time --ignore-failure=1 nonesuch");
    shell_run(shell, 1, "benchwhy time -iN nonesuch");
}

TEST(a_script_needs_no_first_line)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0, "echo 'touch ran' >job; chmod +x job; benchwhy time -r1 ./job && rm ran");
}

TEST(a_least_time_outlasts_the_budget_but_not_the_most_runs)
{
    g_autoptr(Shell) shell = shell_new();
    gint64 began = g_get_monotonic_time();
    shell_run(shell, 0, "benchwhy time -m1 --budget 0 --min-benchmarking-time .2 true true");
    g_assert_cmpint(g_get_monotonic_time() - began, >=, 400000);
    shell_run(shell, 0, "benchwhy time --json -M3 --min-benchmarking-time 1000 true");
    g_assert_cmpuint(shell_length(shell, "/subjects/0/series/0/values"), ==, 3);
}

TEST(variables_reach_commands_and_hooks_as_text)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "benchwhy time -r1 --style none -L n \"it's\" --env 'A=0 B=\"$HOME; x\" A={n}' -s "
              "'printenv A >>log' -C 'printenv B >>log' --output out 'printenv A B'; cat log out");
    g_assert_cmpstr(shell->out, ==, "it's\n$HOME; x\nit's\n$HOME; x\n");
    shell_run(shell, 0,
              "mkdir bin; cp /bin/true bin/false; SECRET=sesame benchwhy time --json -r1 --save "
              "kept --env '' true --env PATH=bin false");
    g_assert_cmpstr(shell_text(shell, "/subjects/0/name"), ==, "true");
    g_assert_cmpstr(shell_text(shell, "/subjects/1/name"), ==, "PATH=bin false");
    shell_run(shell, 1, "grep sesame kept");
    shell_run(shell, 0, "benchwhy time -r1 -s : --env A=1 true --env A=2 true");
    ASSERT_CONTAINS(shell->out, "in blocks");
}

TEST(listed_metrics_are_shown_and_exported_and_the_first_is_judged)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "benchwhy time -r2 --metrics memory_peak_resident:kB,time_user:ns true --save kept "
              "--export-csv - --export-markdown -");
    ASSERT_CONTAINS(shell->out, ",max,memory_peak_resident_unit,memory_peak_resident_mean,");
    ASSERT_CONTAINS(shell->out, "| Mean memory [kB] |");
    shell_run(shell, 0, "benchwhy read kept | grep -E '^ *true +[0-9,.]+ kB +[0-9,.]+ ns$'");
    shell_run(shell, 0, "benchwhy read --json kept");
    g_assert_cmpstr(shell_text(shell, "/subjects/0/series/0/metric"), ==, "memory");
    shell_run(shell, 0, "benchwhy time --json -r2 --metric cpu --metrics all true");
    g_assert_cmpstr(shell_text(shell, "/subjects/0/series/0/metric"), ==, "cpu");
}
