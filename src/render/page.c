#include "render/page.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

static const char *const ink_codes[] = {"",           "\033[1m",    "\033[2m",
                                        "\033[1;31m", "\033[1;33m", "\033[32m"};
static const char BARS[] = "▁▂▃▄▅▆▇█";

static int current_column(const Page *page)
{
    const char *line = memrchr(page->out->str, '\n', page->out->len);
    line = line ? line + 1 : page->out->str;
    int column = text_width(line);
    for (const char *code = strchr(line, '\033'); code; code = strchr(code + 1, '\033'))
        column -= (int)strcspn(code, "m") + 1;
    return column;
}

static void append_ascii(GString *out, const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        const char *bar = g_utf8_strchr(BARS, -1, letter);
        if (letter < 0x80)
            g_string_append_c(out, *at);
        else if (bar)
            g_string_append_c(out, "_.:-=+*#"[g_utf8_pointer_to_offset(BARS, bar)]);
        else
            g_string_append_c(out, letter == 0xb5 ? 'u' : '?');
    }
}

void page_put(Page *page, Ink ink, const char *text)
{
    g_autofree char *printable = text_printable(text);
    bool inked = page->style.colour && ink != INK_PLAIN;
    g_string_append(page->out, inked ? ink_codes[ink] : "");
    if (page->style.ascii)
        append_ascii(page->out, printable);
    else
        g_string_append(page->out, printable);
    g_string_append(page->out, inked ? "\033[0m" : "");
}

void page_pad(Page *page, int column)
{
    g_string_append_printf(page->out, "%*s", MAX(0, column - current_column(page)), "");
}

void page_end_line(Page *page)
{
    while (page->out->len > 0 && page->out->str[page->out->len - 1] == ' ')
        g_string_truncate(page->out, page->out->len - 1);
    g_string_append_c(page->out, '\n');
}

void page_gap(Page *page)
{
    if (page->out->len > 0 && !g_str_has_suffix(page->out->str, "\n\n"))
        g_string_append_c(page->out, '\n');
}

void page_wrap(Page *page, Ink ink, int indent, const char *text)
{
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) words = g_strsplit(printable, " ", -1);
    page_pad(page, indent);
    for (char **word = words; *word; word++) {
        int column = current_column(page);
        if (word != words && column + 1 + text_width(*word) > page->style.width) {
            page_end_line(page);
            page_pad(page, indent);
        } else if (word != words) {
            page_put(page, INK_PLAIN, " ");
        }
        page_put(page, ink, *word);
    }
    page_end_line(page);
}

void page_item(Page *page, int label_column, const char *label, int indent, const char *text)
{
    if (!*text)
        return;
    page_pad(page, label_column);
    page_put(page, INK_DIM, label);
    if (current_column(page) >= indent)
        page_end_line(page);
    page_wrap(page, INK_PLAIN, indent, text);
}

static bool looks_numeric(const char *cell)
{
    return !*cell || g_ascii_isdigit(cell[strspn(cell, "+-")]) || g_str_equal(cell, "-");
}

/* Only words give way: a number that is cut says nothing. */
static void fit_widths(int *widths, const bool *has_words, int columns, int room)
{
    int total = 0, widest = 0;
    for (int column = 0; column < columns; column++) {
        total += widths[column] + 2;
        widest = has_words[column] && widths[column] > widths[widest] ? column : widest;
    }
    if (total - 2 > room && widths[widest] > 12) {
        widths[widest]--;
        fit_widths(widths, has_words, columns, room);
    }
}

void page_table(Page *page, int indent, const GPtrArray *cells, int columns)
{
    g_autofree int *widths = g_new0(int, (size_t)columns);
    g_autofree bool *has_words = g_new0(bool, (size_t)columns);
    FOR_EACH (const char, cell, cells) {
        g_autofree char *printable = text_shortened(cell, page->style.width);
        int column = (int)cell_index % columns;
        widths[column] = MAX(widths[column], text_width(printable));
        has_words[column] |= column == 0 || ((int)cell_index >= columns && !looks_numeric(cell));
    }
    fit_widths(widths, has_words, columns, page->style.width - indent);

    int start = indent;
    FOR_EACH (const char, cell, cells) {
        int column = (int)cell_index % columns;
        g_autofree char *shown = text_shortened(cell, widths[column]);
        page_pad(page, has_words[column] ? start : start + widths[column] - text_width(shown));
        page_put(page, (int)cell_index < columns ? INK_DIM : INK_PLAIN, shown);
        start += widths[column] + 2;
        if (column == columns - 1) {
            page_end_line(page);
            start = indent;
        }
    }
}

char *bars_of(const Numbers *heights)
{
    GString *bars = g_string_new("");
    for (size_t i = 0; i < heights->count; i++) {
        if (isnan(heights->at[i])) {
            g_string_append_c(bars, ' ');
            continue;
        }
        long level = lround(7 * CLAMP(heights->at[i], 0, 1));
        g_string_append_unichar(bars, g_utf8_get_char(g_utf8_offset_to_pointer(BARS, level)));
    }
    return g_string_free(bars, false);
}
