#include "render/markup.h"

#include "base/text.h"

#include <string.h>

static GString *on_one_line(const char *text)
{
    g_autofree char *printable = text_printable(text);
    return g_string_new(printable);
}

char *markdown_code(const char *text)
{
    g_autoptr(GString) code = on_one_line(text);
    g_string_replace(code, "|", "\\|", 0);
    g_autoptr(GString) fence = g_string_new("`");
    while (strstr(code->str, fence->str))
        g_string_append_c(fence, '`');
    const char *space = fence->len > 1 || code->len == 0 ? " " : "";
    return g_strconcat(fence->str, space, code->str, space, fence->str, NULL);
}

char *asciidoc_code(const char *text)
{
    g_autoptr(GString) code = on_one_line(text);
    bool is_plain = !strpbrk(code->str, "`*_#^~+{[<&'\":") && !strstr(code->str, "--");
    g_string_replace(code, "|", "\\|", 0);
    if (is_plain)
        return g_strdup_printf("`%s`", code->str);
    g_string_replace(code, "]", "\\]", 0);
    return g_strdup_printf("`pass:c[%s%s]`", code->str,
                           g_str_has_suffix(code->str, "\\") ? " " : "");
}

char *orgmode_code(const char *text)
{
    /* Org has no escape inside verbatim text, so a bar stands between two stretches of it. */
    g_autoptr(GString) code = on_one_line(text);
    g_auto(GStrv) parts = g_strsplit(code->str, "|", -1);
    GString *cell = g_string_new("");
    for (char **part = parts; *part; part++) {
        const char *mark = strchr(*part, '=') && !strchr(*part, '~') ? "~" : "=";
        if (part != parts)
            g_string_append(cell, " \\vert{} ");
        if (*g_strstrip(*part))
            g_string_append_printf(cell, "%s%s%s", mark, *part, mark);
    }
    return g_string_free(cell, false);
}

char *markdown_text(const char *text)
{
    g_autoptr(GString) line = on_one_line(text);
    GString *escaped = g_string_new("");
    for (const char *at = line->str; *at; at++) {
        bool is_within_word = at > line->str && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("\\`*[]<>|~&#@$!", *at) || (*at == '_' && !is_within_word))
            g_string_append_c(escaped, '\\');
        g_string_append_c(escaped, *at);
    }
    return g_string_free(escaped, false);
}
