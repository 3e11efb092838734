#include "cli/completion.h"

#include "cli/command.h"
#include "rules/rule.h"

static GPtrArray *options_of(const Command *command)
{
    GPtrArray *options = g_ptr_array_new();
    for (const OptionGroup *const *group = command->groups; *group; group++)
        for (const Option *option = (*group)->options; option->name; option++)
            g_ptr_array_add(options, (void *)option);
    return options;
}

static char *names_in_words(bool with_rules)
{
    char *words = g_strdup("");
    for (const Command *const *command = commands_all(); *command; command++)
        text_append(&words, "%s ", (*command)->name);
    for (const Rule *const *rule = rules_all(); with_rules && *rule; rule++)
        if ((*rule)->help)
            text_append(&words, "%s ", (*rule)->name);
    return g_strchomp(words);
}

static char *choices_of(const Option *option)
{
    return option->type == OPTION_CHOICE ? g_strdelimit(g_strdup(option->values), "|", ' ') : NULL;
}

static bool takes_value(const Option *option)
{
    return option->type != OPTION_FLAG && option->type != OPTION_OPTIONAL;
}

char *completion_for_bash(void)
{
    g_autofree char *commands = names_in_words(false), *topics = names_in_words(true);
    GString *out =
        g_string_new("_benchwhy() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n    case "
                     "$COMP_CWORD:${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}:$word in\n");
    g_string_append_printf(
        out, "    1:*) words='%s' ;;\n    *:help:help:[!-]* | *:help:help:) words='%s' ;;\n",
        commands, topics);
    for (const Command *const *command = commands_all(); *command; command++) {
        g_autoptr(GPtrArray) options = options_of(*command);
        g_autofree char *all = g_strdup("--help");
        FOR_EACH (const Option, option, options) {
            g_autofree char *choices = choices_of(option);
            if (choices)
                g_string_append_printf(out, "    *:%s:--%s:*) words='%s' ;;\n", (*command)->name,
                                       option->name, choices);
            text_append(&all, " --%s", option->name);
        }
        g_string_append_printf(out, "    *:%s:*:-*) words='%s' ;;\n", (*command)->name, all);
    }
    g_string_append(out, "    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- "
                         "\"$word\")\n}\ncomplete -o default -F _benchwhy benchwhy\n");
    return g_string_free(out, false);
}

static void put_zsh_option(GString *out, const Option *option)
{
    g_autofree char *choices = choices_of(option),
                    *help = g_strdelimit(g_strdup(option->help), "[]", ' ');
    g_autofree char *specification = g_strdup_printf("*--%s[%s]", option->name, help);
    if (choices)
        text_append(&specification, ":value:(%s)", choices);
    else if (takes_value(option))
        text_append(&specification, ":value:_files");
    g_autofree char *word = text_shell_word(specification);
    g_string_append_printf(out, " \\\n        %s", word);
}

char *completion_for_zsh(void)
{
    g_autofree char *commands = names_in_words(false), *topics = names_in_words(true);
    GString *out = g_string_new("#compdef benchwhy\n");
    g_string_append_printf(out,
                           "if ((CURRENT == 2)); then\n    compadd %s\n    return\nfi\nshift "
                           "words\n((CURRENT--))\ncase $words[1] in\nhelp) compadd %s ;;\n",
                           commands, topics);
    for (const Command *const *command = commands_all(); *command; command++) {
        g_autoptr(GPtrArray) options = options_of(*command);
        g_string_append_printf(out, "%s) _arguments '*:operand:_files'", (*command)->name);
        FOR_EACH (const Option, option, options)
            put_zsh_option(out, option);
        g_string_append(out, " ;;\n");
    }
    return g_string_free(g_string_append(out, "esac\n"), false);
}

char *completion_for_fish(void)
{
    g_autofree char *topics = names_in_words(true);
    GString *out = g_string_new("");
    g_string_append_printf(
        out, "complete -c benchwhy -f -n '__fish_seen_subcommand_from help' -a '%s'\n", topics);
    for (const Command *const *command = commands_all(); *command; command++) {
        g_autofree char *question = text_shell_word((*command)->question);
        g_string_append_printf(out,
                               "complete -c benchwhy -f -n __fish_use_subcommand -a %s -d %s\n",
                               (*command)->name, question);
        g_autoptr(GPtrArray) options = options_of(*command);
        FOR_EACH (const Option, option, options) {
            g_autofree char *choices = choices_of(option), *help = text_shell_word(option->help);
            g_string_append_printf(
                out, "complete -c benchwhy -n '__fish_seen_subcommand_from %s' -l %s -d %s",
                (*command)->name, option->name, help);
            if (option->letter)
                g_string_append_printf(out, " -s %c", option->letter);
            if (choices)
                g_string_append_printf(out, " -x -a '%s'", choices);
            g_string_append(out, takes_value(option) && !choices ? " -r\n" : "\n");
        }
    }
    return g_string_free(out, false);
}
