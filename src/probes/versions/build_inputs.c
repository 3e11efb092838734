#include "probes/versions/build_inputs.h"

#include "probes/run/interrupt.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_FILES = 200000, ANY_DEPTH = 64 };

/* These tell one terminal or login from another, and a search must resume in the next. */
static bool is_incidental(const char *variable)
{
    return g_regex_match_simple(
        "^(_|PWD|OLDPWD|SHLVL|LINES|COLUMNS|DISPLAY|WINDOWID|WINDOW|STY|GPG_TTY|XAUTHORITY|"
        "DBUS_SESSION_BUS_ADDRESS|(TERM|TMUX|SSH_|XDG_SESSION_|GNOME_TERMINAL_)\\w*)=",
        variable, G_REGEX_RAW, 0);
}

/* The time of the last change, unlike that of the last write, cannot be set back. */
static void add_files(GPtrArray *inputs, const char *path, int depth)
{
    struct stat status;
    if (inputs->len > MOST_FILES || !interrupt_check(NULL) || stat(path, &status) != 0)
        return;
    if (S_ISREG(status.st_mode))
        texts_add(inputs, "file %s %ju %jd %jd.%ld", path, (uintmax_t)status.st_ino,
                  (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec,
                  status.st_ctim.tv_nsec);
    g_autoptr(GDir) entries =
        S_ISDIR(status.st_mode) && depth > 0 ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        add_files(inputs, inner, g_file_test(inner, G_FILE_TEST_IS_SYMLINK) ? 0 : depth - 1);
    }
}

static gboolean append_value(const GMatchInfo *match, GString *text, void *data G_GNUC_UNUSED)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *value = g_getenv(name && *name ? name : "HOME");
    g_string_append(text, value ? value : "");
    return false;
}

static char *with_variables_filled(const char *command)
{
    g_autoptr(GRegex) variable =
        g_regex_new("(?|\\$(\\w+)|\\$\\{(\\w+)\\}|~(?=/))", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(variable, command, -1, 0, 0, append_value, NULL, NULL);
}

/* Absolute paths: quoted, bare, or after an option's letter as in -I/opt/include. What follows `>`
 * is written, not read. A relative path lies in the commit's own tree. */
static void add_named_files(GPtrArray *inputs, const char *text, int depth)
{
    g_autoptr(GRegex) paths =
        g_regex_new(">\\s*(?:'[^']*'|\"[^\"]*\"|[^\\s;&|()])*(*SKIP)(*FAIL)|"
                    "(?|'(/[^']+)(?=')|\"(/[^\"]+)(?=\")|"
                    "(?:(?<![\\w./*}-])|(?<=-[A-Za-z]))(/[\\w.][^\\s;&|()<>'\":,*?]*))",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(paths, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch(match, 1);
        add_files(inputs, path, depth);
    }
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *build_inputs_digest(const char *build, const Program *pattern)
{
    g_autoptr(GPtrArray) inputs = texts_new();
    g_auto(GStrv) variables = g_get_environ();
    for (char **variable = variables; *variable; variable++) {
        if (is_incidental(*variable))
            continue;
        texts_add(inputs, "variable %s", *variable);
        add_named_files(inputs, *variable, 0);
    }
    g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", -1);
    for (char **folder = folders; *folder; folder++)
        if (g_path_is_absolute(*folder))
            add_files(inputs, *folder, 1);
    g_autofree char *filled = with_variables_filled(build);
    add_named_files(inputs, filled, ANY_DEPTH);
    texts_add(inputs, "prepare %s", pattern->prepare);
    add_files(inputs, pattern->input, 0);
    if (inputs->len > MOST_FILES || !interrupt_check(NULL))
        return NULL;

    g_ptr_array_sort(inputs, by_text);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    FOR_EACH (const char, input, inputs)
        g_checksum_update(digest, (const guchar *)input, (gssize)strlen(input) + 1);
    return g_strdup(g_checksum_get_string(digest));
}
