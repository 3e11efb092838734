#include "probes/run/command_files.h"

#include <string.h>

/* Starts a word that stands for a shell operator, as no quoted text can. */
#define OPERATOR "\1"

#define SHELLS "(ba|da|z|k|fi)?sh"
#define INTERPRETERS SHELLS "|(python|pypy|perl|ruby|lua|php)[0-9.]*|node|luajit"
#define SEARCHERS "[ef]?grep|rg|sed|[gm]?awk|jq" /* their first operand is no file */
#define READERS                                                                                    \
    "cat|tac|head|tail|sort|uniq|wc|cut|cmp|diff|od|base64|(md5|sha[0-9]+|b2|ck)sum|"              \
    "gzip|pigz|bzip2|xz|zstd|lz4|brotli|zcat"
#define NON_READERS "echo|printf|rm|touch|tee|truncate|ls|stat|test|\\[|:|true"
#define KEYWORDS "!|\\{|if|then|else|elif|while|until|do|exec|env|time|nice|[A-Za-z_]\\w*=.*"
#define OUTPUT_OPTIONS "-o|of|--?(out|log|save|export|write|dest)[\\w-]*"

typedef struct {
    char *folder;
    GPtrArray *run, *read;
} Scan;

static bool is_one_of(const char *alternatives, const char *word)
{
    g_autofree char *pattern = g_strdup_printf("^(%s)$", alternatives);
    return g_regex_match_simple(pattern, word, G_REGEX_RAW, 0);
}

static char *path_of(const Scan *scan, const char *word)
{
    if (g_str_has_prefix(word, "~/"))
        return g_build_filename(g_get_home_dir(), word + 1, NULL);
    return g_build_filename(*word == '/' ? "" : scan->folder, word, NULL);
}

static GStrv words_and_operators(const char *text)
{
    g_autoptr(GString) marked = g_string_new("");
    char quote = '\0';
    for (const char *at = text; *at; at++) {
        if (!quote && strchr("|&;()`\n<>", *at)) {
            g_string_append_printf(marked, "%c" OPERATOR "%c ", *at == '\n' ? '\n' : ' ',
                                   strchr("<>", *at) ? *at : ';');
            at += *at == '>' && at[1] && strchr(">&|", at[1]);
            continue;
        }
        if (*at == '\\' && quote != '\'' && at[1])
            g_string_append_c(marked, *at++);
        else if (*at == quote || (!quote && strchr("'\"", *at)))
            quote = (char)(quote ? '\0' : *at);
        g_string_append_c(marked, *at);
    }
    GStrv words = NULL;
    return g_shell_parse_argv(marked->str, NULL, &words, NULL) ? words : NULL;
}

/* A bare word, as in `git log`, is taken for a file only by programs known to read theirs. */
static void add_argument(const Scan *scan, const char *program, const char *word, int place)
{
    const char *equals = strchr(word, '=');
    g_autofree char *option = equals ? g_strndup(word, (size_t)(equals - word)) : NULL;
    const char *value = equals ? equals + 1 : word;
    g_autofree char *path = path_of(scan, value);
    if (*value == '-' || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        is_one_of(NON_READERS, program) || (option && is_one_of(OUTPUT_OPTIONS, option)))
        return;
    if (place == 0 && !option && is_one_of(INTERPRETERS, program))
        texts_add(scan->run, "%s", path);
    else if (strpbrk(value, "./") || g_strcmp0(option, "if") == 0 || is_one_of(READERS, program) ||
             (place > 0 && is_one_of(SEARCHERS, program)))
        texts_add(scan->read, "%s", path);
}

static void add_program(const Scan *scan, const char *word)
{
    char *path = strchr(word, '/') ? path_of(scan, word) : g_find_program_in_path(word);
    if (path)
        g_ptr_array_add(scan->run, path);
}

void command_files(const char *text, const char *folder, GPtrArray *run, GPtrArray *read)
{
    g_auto(GStrv) words = words_and_operators(text);
    Scan scan = {g_strdup(folder), run, read};
    const char *program = NULL, *previous = "";
    int place = 0;
    for (char **word = words; word && *word; previous = *word++) {
        if (g_str_equal(*word, OPERATOR ";"))
            program = NULL;
        if (**word == *OPERATOR || g_str_equal(previous, OPERATOR ">"))
            continue;
        if (g_str_equal(previous, OPERATOR "<")) {
            g_ptr_array_add(read, path_of(&scan, *word));
        } else if (!program && !is_one_of(KEYWORDS, *word)) {
            add_program(&scan, *word);
            program = strrchr(*word, '/') ? strrchr(*word, '/') + 1 : *word;
            place = 0;
        } else if (g_strcmp0(program, "cd") == 0) {
            g_autofree char *entered = path_of(&scan, *word);
            text_set(&scan.folder, entered);
        } else if (program && g_str_equal(previous, "-c") && is_one_of(SHELLS, program)) {
            command_files(*word, scan.folder, run, read);
        } else if (program && (*previous != '-' || !is_one_of(OUTPUT_OPTIONS, previous))) {
            add_argument(&scan, program, *word, place);
            place += **word != '-';
        }
    }
    g_free(scan.folder);
}
