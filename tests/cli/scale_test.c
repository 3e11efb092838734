#include "support/shell.h"

TEST(sizes_must_be_different_finite_numbers)
{
    static const char *const lists[] = {"1000,1e3", "16,0x10", "1,2,1.0",  "1,+01", "1,inf",
                                        "1,nan",    "1,1e999", "1e-320,1", "0,1",   "1,2k"};
    g_autoptr(Shell) shell = shell_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autofree char *command = g_strdup_printf("benchwhy scale -L n %s 'true {n}'", lists[i]);
        shell_run(shell, 2, command);
        ASSERT_CONTAINS(shell->err, "each size must be");
    }
}

TEST(a_record_with_unusable_sizes_opens_and_says_so)
{
    g_autoptr(Shell) shell = shell_new();
    shell_run(shell, 0, "benchwhy scale -r3 -L n 0x10,1e3,4000 'true {n}' --save record");
    shell_run(shell, 0, "sed 's/\"4000\"/\"1000\"/' record | benchwhy read --all -");
    ASSERT_CONTAINS(shell->out, "left out 1 size:");
    ASSERT_CONTAINS(shell->out, "grows as n^");
    shell_run(shell, 0,
              "sed 's/\"4000\"/\"1000\"/; s/\"0x10\"/\"inf\"/' record | benchwhy read --all -");
    ASSERT_CONTAINS(shell->out, "left out 2 sizes:");
    g_assert_null(strstr(shell->out, "grows as"));
}
