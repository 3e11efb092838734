/* What becomes of runs: the terminal, signals, leftovers, and the files that are left behind. */
#include "cli/backstop.h"
#include "probes/run/interrupt.h"
#include "support/shell.h"

#include <signal.h>

/* With job control, as at a prompt. `await FILE` waits for it to be written, and `on_terminal CMD`
 * gives CMD a terminal, on which its standard input is typed. */
static void run_script(Shell *shell, int status, const char *script)
{
    g_autofree char *whole = g_strconcat(
        "set -m; mkdir -p tmp; export TMPDIR=$PWD/tmp SHELL=/bin/bash; "
        "await() { for _ in $(seq 3000); do test -s $1 && return; sleep 0.02; done; exit 99; }; "
        "on_terminal() { timeout -k1 60 script -qec \"$1\" /dev/null; }; ",
        script, NULL);
    shell_run(shell, status, whole);
}

TEST(a_command_that_wants_the_terminal_ends)
{
    g_autoptr(Shell) shell = shell_new();
    run_script(shell, 0, "on_terminal \"benchwhy time -r2 'bash --norc -i -c exit'\"");
    run_script(shell, 1, "on_terminal \"benchwhy time -r2 'read x </dev/tty'\"");
    ASSERT_CONTAINS(shell->out, "No such device");
    run_script(shell, 1, "timeout 60 benchwhy time -r2 'kill -TTIN $$'");
    ASSERT_CONTAINS(shell->err, "tty input");
}

TEST(the_terminal_is_left_as_it_was)
{
    g_autoptr(Shell) shell = shell_new();
    run_script(
        shell, 0,
        "on_terminal \"stty -g >before; benchwhy time -r2 --show-output -p 'stty -F /dev/tty "
        "-icanon' 'stty -echo -isig <&2' && stty -g >after\" && cmp before after");
}

TEST(a_hook_may_prompt_and_ctrl_c_reaches_us_through_it)
{
    g_autoptr(Shell) shell = shell_new();
    run_script(shell, 130,
               "{ echo word; await asks; printf '\\3'; await cleaned; } | on_terminal \"exec "
               "benchwhy time -s 'head -1 /dev/tty >got' -c 'echo >cleaned' "
               "-p 'stty -F /dev/tty -echo; echo >asks; read x </dev/tty' true\"");
    run_script(shell, 0, "grep -x word got");
}

TEST(a_run_that_overlaps_a_stop_is_made_again_with_its_hooks)
{
    static const char *const signals[] = {"TSTP", "STOP"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autoptr(Shell) shell = shell_new();
        g_autofree char *script = g_strdup_printf(
            "benchwhy time --json -r2 --timeout 1.5 -p 'echo p >>log' -C 'echo C >>log' 'echo "
            "$HYPERFINE_ITERATION >>log; echo >began; until test -e go; do sleep 0.02; done' & "
            "p=$!; "
            "set +m; await began; kill -%s $p; sleep 2; touch go; kill -CONT $p; wait -f $p",
            signals[i]);
        run_script(shell, 0, script);
        g_assert_cmpuint(shell_length(shell, "/subjects/0/series/0/values"), ==, 2);
        g_assert_cmpfloat(shell_number(shell, "/subjects/0/series/0/values/0"), <, 1.5);
        run_script(shell, 0, "xargs <log");
        g_assert_cmpstr(shell->out, ==, "p 0 C p 0 C p 1 C\n");
    }
}

TEST(ctrl_z_suspends_the_command_and_the_budget)
{
    g_autoptr(Shell) shell = shell_new();
    run_script(shell, 0,
               "benchwhy time --json -m1 -w0 --budget 1 --timeout 1.5 'echo $$ >>pids; until test "
               "-e go; do "
               ":; done; echo >>ended' & p=$!; set +m; await pids; kill -TSTP $p; sleep 2; "
               "cut -d' ' -f3 /proc/$(cat pids)/stat >state; touch go; kill -CONT $p; wait -f $p");
    g_assert_cmpuint(shell_length(shell, "/subjects/0/series/0/values"), >, 1);
    run_script(shell, 0, "grep -x T state && test $(wc -l <pids) = $(wc -l <ended)");
}

TEST(strays_do_not_pile_up)
{
    static const char *const options[] = {"", "-C true"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autoptr(Shell) shell = shell_new();
        g_autofree char *script = g_strdup_printf(
            "touch pids; benchwhy time -r3 %s 'for p in $(cat pids); do kill -0 $p && echo $p; "
            "done "
            ">alive; setsid sleep 60 & echo $! >>pids' && head -1 pids | cmp - alive",
            options[i]);
        run_script(shell, 0, script);
        ASSERT_CONTAINS(shell->out, "left-running");
        ASSERT_CONTAINS(shell->out, "killed");
    }
}

TEST(each_command_keeps_its_daemon_until_the_end)
{
    g_autoptr(Shell) shell = shell_new();
    run_script(
        shell, 0,
        "benchwhy time -r3 -L d a,b 'kill -0 $(cat {d}) || { setsid sleep 60 & echo $! "
        ">>{d}; }' && test $(cat a b | wc -l) = 2 && ! kill -0 $(cat a) && ! kill -0 $(cat b)");
    ASSERT_CONTAINS(shell->out, "daemon");
}

TEST(a_signal_is_heeded_whatever_is_waited_for)
{
    static const char *const lines[] = {
        "-p 'echo >began' --input fifo cat",
        "-p 'echo >began' --output fifo true",
        "'trap \"\" TERM INT; echo >began; sleep 600'",
        "-p 'trap \"\" TERM INT; echo >began; sleep 600' true",
        "-C 'echo >began' --export-csv fifo true",
        "-C 'echo >began' --json -n $(printf %070000d 0) true 3<>fifo >fifo",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(Shell) shell = shell_new();
        g_autofree char *script = g_strdup_printf("mkfifo fifo; timeout -s KILL 20 benchwhy time "
                                                  "-r1 -c 'echo >cleaned' %s & await began; "
                                                  "sleep 0.5; kill $!; wait $!",
                                                  lines[i]);
        run_script(shell, 130, script);
        run_script(shell, 0, "test -e cleaned && rmdir tmp");
    }
}

TEST(a_long_computation_is_ended_after_the_cleanup)
{
    if (g_test_subprocess()) {
        GPtrArray *programs = objects_new();
        Program *program = program_add(programs, "true", NULL, NULL);
        text_set(&program->cleanup, "echo cleaned");
        text_set(&program->output, "inherit");
        interrupt_catch();
        Workbench *bench = workbench_new(programs, NULL);
        g_assert_true(workbench_run(bench, 0, &(RunVariant){0}, &(Run){0}, NULL));
        g_free(workbench_scratch_path(bench, "any", NULL));
        backstop_guard(bench);
        raise(SIGTERM);
        g_usleep(20L * G_USEC_PER_SEC);
        return;
    }
    g_autoptr(Shell) shell = shell_new();
    g_autofree char *usual = g_strdup(g_get_tmp_dir());
    g_setenv("TMPDIR", shell->folder, true);
    g_test_trap_subprocess(NULL, 0, 0);
    g_setenv("TMPDIR", usual, true);
    g_test_trap_assert_failed();
    g_test_trap_assert_stdout("*cleaned*");
    g_test_trap_assert_stderr("*interrupted*");
    shell_run(shell, 0, "test -z \"$(ls)\"");
}

TEST(a_server_from_setup_outlives_a_signal_to_our_group)
{
    static const char *const signals[] = {"INT", "TERM", "HUP"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autoptr(Shell) shell = shell_new();
        g_autofree char *script = g_strdup_printf(
            "env --default-signal benchwhy time -s 'env --default-signal sleep 60 & echo $! >pid' "
            "-c 'grep sleeping "
            "/proc/$(cat pid)/status >state' 'echo >began; sleep 60' & await began; sleep 0.2; "
            "kill -%s -- -$!; wait $!",
            signals[i]);
        run_script(shell, 130, script);
        ASSERT_CONTAINS(shell->err, "half written");
        run_script(shell, 0, "test -s state && ! kill -0 $(cat pid)");
    }
}

static void run_probe_that(const char *does, bool then_runs_well, const char *expected)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(GPtrArray) programs = objects_new();
    Program *program =
        program_add(programs, "echo begin >>log; eval \"$FAULT\"; echo end >>log", NULL, NULL);
    text_set(&program->folder, shell->folder);
    text_set(&program->prepare, "echo p >>log");
    text_set(&program->cleanup, "echo c >>log");
    g_autoptr(Workbench) bench = workbench_new(programs, NULL);
    g_autoptr(GPtrArray) variables = texts_new();
    texts_add(variables, "FAULT=%s", does);
    g_auto(Run) first = {0};
    g_auto(Run) second = {0};
    g_assert_true(
        workbench_run(bench, 0, &(RunVariant){.variables = variables, .timeout = 1}, &first, NULL));
    g_assert_true(!then_runs_well ||
                  workbench_run(bench, 0, &(RunVariant){.timeout = 60}, &second, NULL));
    g_assert_true(workbench_tidy(bench, NULL));
    shell_run(shell, 0, "xargs <log");
    g_assert_cmpstr(g_strchomp(shell->out), ==, expected);
}

TEST(a_probe_that_goes_wrong_is_followed_by_one_whole_run)
{
    run_probe_that("sleep 60", false, "p begin p begin end c");
    run_probe_that("kill -ILL $$", false, "p begin p begin end c");
    run_probe_that("exit 3", true, "p begin p begin end c");
    run_probe_that("", false, "p begin end c");
}

TEST(a_timeout_is_owned_up_to_unless_a_later_run_ends)
{
    g_autoptr(Shell) shell = shell_new();
    run_script(shell, 1, "benchwhy time --json --timeout 0.1 'sleep 60'");
    ASSERT_CONTAINS(shell->out, "half written");
    run_script(
        shell, 0,
        "benchwhy time --json -i -r3 --timeout 1 'test $HYPERFINE_ITERATION != 1 || sleep 60'");
    g_assert_null(strstr(shell->out, "half written"));
}

TEST(count_runs_one_copy_at_a_time)
{
    g_autoptr(Shell) shell = shell_new();
    run_script(shell, 0,
               "benchwhy count -r1 --margin 50 'echo begin >>log; i=0; while test $i != 3000; do "
               "i=$((i+1)); done; echo end >>log' && uniq -d log >twice && ! test -s twice");
}

TEST(an_interrupted_build_is_undone_or_owned_up_to)
{
    g_autoptr(Shell) shell = shell_new();
    const char *script =
        "cc -O2 $SOURCE/examples/steady.c -o plain; rm -f padded; benchwhy layout --json -r3 "
        "--build '! test -e "
        "padded -a -e breaks && cc -O2 {flags} $SOURCE/examples/steady.c -o bench && if test -n "
        "\"{flags}\"; then echo >padded; sleep 60; fi' ./bench & await padded; kill $!; wait $!";
    run_script(shell, 130, script);
    g_assert_null(strstr(shell->out, "left built"));
    run_script(shell, 0, "cmp plain bench && touch breaks");
    run_script(shell, 130, script);
    ASSERT_CONTAINS(shell->out, "left built with `-falign-functions=64");
}
