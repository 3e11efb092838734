#include "support/shell.h"

/* The figure is printed, not timed, and comes from a submodule. Commit 6 triples it; 3 does not
 * build. */
static const char HISTORY[] =
    "export GIT_CONFIG_GLOBAL=$PWD/config; printf "
    "'[user]\\nname=t\\nemail=t@example.invalid\\n[protocol \"file\"]\\nallow=always\\n' >config; "
    "git init -q part && git init -q repo && echo 10 >part/cost && git -C part add -A && git -C "
    "part commit -qm start && cd repo && "
    "git submodule add -q ../part part && for n in 0 1 2 3 4 5 6 7; do echo \"test $n != 3\" "
    ">build; "
    "if [ $n = 6 ]; then echo 30 >part/cost; git -C part commit -qam slower; fi; git add -A; git "
    "commit -qm \"change $n\"; git tag v$n; done; "
    "echo uncommitted >>build; find . -type f | sort | xargs cksum >../before";

#define BISECT                                                                                     \
    "XDG_CACHE_HOME=$PWD/cache benchwhy bisect --json --budget 1 -C repo --build 'sh build && "    \
    "echo >>'$PWD/builds --run 'echo $(cat part/cost).$$ ms' "

TEST(the_commit_is_found_the_repository_untouched_and_builds_reused)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0, HISTORY);
    shell_run(shell, 0, BISECT "v0 v7");
    g_assert_cmpstr(shell_text(shell, "/findings/0/detail"), ==, "\"change 6\"");
    g_assert_cmpuint(strlen(shell_text(shell, "/findings/0/where/revision")), ==, 40);
    ASSERT_CONTAINS(shell->out, "did not build");
    shell_run(shell, 0, "cd repo; find . -type f | sort | xargs cksum | cmp - ../before");
    shell_run(shell, 0, "rm builds; " BISECT "v0 v7 && ! test -e builds");
    g_assert_cmpstr(shell_text(shell, "/findings/0/detail"), ==, "\"change 6\"");

    shell_run(shell, 2, BISECT "v7 v0");
    ASSERT_CONTAINS(shell->err, "older one first");
    shell_run(shell, 1, BISECT "v0 nonesuch");
    ASSERT_CONTAINS(shell->err, "unknown revision 'nonesuch'");
    shell_run(shell, 1,
              "git clone -q --depth 1 file://$PWD/repo shallow && benchwhy bisect -C shallow "
              "HEAD~3 HEAD --run true");
    ASSERT_CONTAINS(shell->err, "shallow");
}

TEST(a_short_list_is_measured_whole)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "echo 10 >a; echo 30 >'b; touch x'; echo 10 >c; XDG_CACHE_HOME=$PWD/cache benchwhy "
              "bisect --json --budget 1 "
              "--versions 'a,b; touch x,c' --run 'echo $(cat {version}).$$ ms' && ! test -e x");
    g_assert_cmpstr(shell_text(shell, "/findings/0/where/label"), ==, "b; touch x");
    g_assert_cmpstr(shell_text(shell, "/findings/1/where/label"), ==, "c");
}
