/* What a sampled run may not disturb, and what is said when it cannot be had. */
#include "support/shell.h"

#define BUILD_SPIN "cc -O2 $SOURCE/tests/programs/spin.c -o spin && "
/* The sampled run is the last, so its output is what the file keeps. */
#define EXPLAIN_JAVA "benchwhy explain --style none -r1 --budget 0 --output ./out --save record "

TEST(nothing_of_ours_reaches_a_jvms_output)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0,
              "javac -d . $SOURCE/tests/programs/Collects.java && " EXPLAIN_JAVA
              "'java Collects' >/dev/null && grep -q 'Pause Full\\|Full GC' record && sort -u out");
    g_assert_cmpstr(shell->out, ==, "done\n");
    shell_run(shell, 0, EXPLAIN_JAVA "'java -verbose:gc Collects' >/dev/null && tail -n4 out");
    ASSERT_CONTAINS(shell->out, "Full");
}

TEST(a_full_temporary_folder_is_named)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0, "mkdir full && unshare -rm mount -t tmpfs none full && echo can; true");
    if (!*shell->out) {
        g_test_skip("no file system can be mounted");
        return;
    }
    shell_run(shell, 0,
              BUILD_SPIN "TMPDIR=$PWD/full unshare -rm sh -c 'mount -t tmpfs -o size=64k none full "
                         "&& head -c 64k /dev/zero >full/all && benchwhy explain --json -r3 "
                         "--budget 0 ./spin'");
    ASSERT_CONTAINS(shell->out, "cannot write in TMPDIR (No space left on device)");
}
