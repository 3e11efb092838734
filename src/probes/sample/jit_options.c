#include "probes/sample/jit_options.h"

#include "base/function_name.h"

#include <stdlib.h>
#include <string.h>

static void add_options(const Program *program, const char *name, const char *options,
                        GPtrArray *variables)
{
    const char *own = program_variable(program, name);
    texts_add(variables, "%s=%s%s%s", name, options, *own ? " " : "", own);
}

/* JDK 9 replaced rt.jar with modules. */
static bool is_java_8(const Program *program)
{
    g_autofree char *found = executable_path(program->words->pdata[0], program->folder, NULL);
    g_autofree char *folder = g_canonicalize_filename(program->folder, NULL);
    g_autofree char *path = found ? g_canonicalize_filename(found, folder) : NULL;
    g_autofree char *real = path ? realpath(path, NULL) : NULL;
    if (!real || !g_str_equal(path_tail(real), "java"))
        return false;
    g_autofree char *in_jre = g_canonicalize_filename("../../lib/rt.jar", real);
    g_autofree char *in_jdk = g_canonicalize_filename("../../jre/lib/rt.jar", real);
    return g_file_test(in_jre, G_FILE_TEST_EXISTS) || g_file_test(in_jdk, G_FILE_TEST_EXISTS);
}

static bool logs_collections(const Program *program)
{
    g_autofree char *options =
        g_strjoin(" ", program->text, program_variable(program, "_JAVA_OPTIONS"),
                  program_variable(program, "JAVA_TOOL_OPTIONS"), NULL);
    return g_regex_match_simple("-verbose:?gc|-Xloggc|-XX:(\\+Print|Flags=)", options, G_REGEX_RAW,
                                0);
}

static void add_java_options(const Program *program, const char *folder, GPtrArray *variables)
{
    g_autofree char *options = g_strdup_printf(
        "-XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation '-XX:LogFile=%s/jit-%%p.log'", folder);
    /* Later JDKs warn of -Xloggc on their output. JDK 8 has only one such log, which stays the
     * user's if they ask for it. */
    if (is_java_8(program) && !logs_collections(program))
        text_append(&options, " '-Xloggc:%s/gc-%%p.log'", folder);
    add_options(program, "JAVA_TOOL_OPTIONS", options, variables);
    /* JDK 8 would refuse -Xlog, but does not read this variable. */
    text_printf(&options, "'-Xlog:gc:file=\"%s/gc-%%p.log\"::filecount=0'", folder);
    add_options(program, "JDK_JAVA_OPTIONS", options, variables);
}

void jit_options_add(const Program *program, const char *folder, GPtrArray *variables)
{
    /* The options have no way to escape these, and a JVM that cannot parse them does not start. */
    if (!strpbrk(folder, "'\"%\\"))
        add_java_options(program, folder, variables);
    add_options(program, "NODE_OPTIONS", "--perf-basic-prof", variables);
}
