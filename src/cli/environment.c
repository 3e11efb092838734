#include "cli/environment.h"

#include "cli/parameters.h"

#include <string.h>

char *environment_prefix(const Program *program)
{
    char *prefix = g_strdup("");
    FOR_EACH (const char, variable, program->variables) {
        int name_length = (int)strcspn(variable, "=");
        g_autofree char *value = text_shell_word(variable + name_length + 1);
        text_append(&prefix, "%.*s=%s ", name_length, variable, value);
    }
    return prefix;
}

static char *exporting_first(const Program *program, const char *text)
{
    g_autofree char *prefix = g_strchomp(environment_prefix(program));
    return *prefix && *text ? g_strdup_printf("export %s; %s", prefix, text) : g_strdup(text);
}

char *environment_command(const Program *program)
{
    g_autofree char *prefix = environment_prefix(program);
    return program->through_shell ? exporting_first(program, program->text)
                                  : g_strconcat(prefix, program->text, NULL);
}

static bool add_variable(GPtrArray *variables, const char *word, const GPtrArray *parameters,
                         GError **error)
{
    size_t name_length = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    if (name_length == 0 || word[name_length] != '=' || g_ascii_isdigit(*word))
        return FAIL_USAGE(error, "--env takes NAME=VALUE, with spaces between several, not '%s'",
                          word);
    for (guint i = variables->len; i-- > 0;)
        if (strncmp(variables->pdata[i], word, name_length + 1) == 0)
            g_ptr_array_remove_index(variables, i);
    g_ptr_array_add(variables, parameters_substitute(word, parameters));
    return true;
}

/* The program is looked for on its own PATH. Env does that if a hook has yet to make it. */
static void follow_path(Program *program, const char *path)
{
    char **first = (char **)&program->words->pdata[0];
    if (program->through_shell || strchr(*first, '/'))
        return;
    g_auto(GStrv) folders = g_strsplit(path, ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *file = g_build_filename(**folder ? *folder : ".", *first, NULL);
        g_autofree char *found = executable_path(file, "", NULL);
        if (found) {
            text_set(first, found);
            return;
        }
    }
    g_ptr_array_insert(program->words, 0, g_strdup("env"));
}

bool environment_apply(const char *assignments, const GPtrArray *parameters, Program *program,
                       GError **error)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) fault = NULL;
    if (!g_shell_parse_argv(assignments, NULL, &words, &fault))
        return g_error_matches(fault, G_SHELL_ERROR, G_SHELL_ERROR_EMPTY_STRING) ||
               FAIL_USAGE(error, "--env has an unclosed quote: %s", assignments);
    for (char **word = words; *word; word++)
        if (!add_variable(program->variables, *word, parameters, error))
            return false;
    FOR_EACH (const char, variable, program->variables)
        if (g_str_has_prefix(variable, "PATH="))
            follow_path(program, variable + strlen("PATH="));
    /* In their text, so that one setup under different variables counts as different setups. */
    char **hooks[] = {&program->setup, &program->prepare, &program->conclude, &program->cleanup};
    for (size_t i = 0; i < G_N_ELEMENTS(hooks); i++) {
        g_autofree char *text = exporting_first(program, *hooks[i]);
        text_set(hooks[i], text);
    }
    return true;
}
