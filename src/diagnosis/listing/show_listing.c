#include "analysis/listing/stretches.h"
#include "base/function_name.h"
#include "base/spell.h"
#include "diagnosis/listing/remarks.h"

#include <math.h>
#include <string.h>

enum { LANES = 5, GUTTER = LANES + 1, LINE = 64 };

typedef struct {
    char cells[GUTTER + 1];
} Gutter;

static bool lane_is_free(const Gutter *gutters, int lane, int top, int bottom)
{
    for (int place = top; place <= bottom; place++)
        if (strchr("|,`", gutters[place].cells[lane]))
            return false;
    return true;
}

static void draw_arrow(Gutter *gutters, int from, int to)
{
    int top = MIN(from, to), bottom = MAX(from, to), lane = LANES - 1;
    while (lane >= 0 && !lane_is_free(gutters, lane, top, bottom))
        lane--;
    gutters[to].cells[LANES] = '>';
    if (lane < 0)
        return;
    for (int place = top; place <= bottom; place++)
        gutters[place].cells[lane] = (char)(place == top ? ',' : (place == bottom ? '`' : '|'));
    for (int cell = lane + 1; cell < GUTTER; cell++)
        for (int end = 0; end < 2; end++)
            if (gutters[end ? top : bottom].cells[cell] == ' ')
                gutters[end ? top : bottom].cells[cell] = '-';
}

static int by_reach(const void *a, const void *b, void *listing)
{
    int first = *(const int *)a, second = *(const int *)b;
    return order_of(abs(jump_place(listing, first) - first),
                    abs(jump_place(listing, second) - second));
}

/* Short jumps get the inner lanes, and when those run out the longest get none. */
static Gutter *gutters_of(const Listing *listing)
{
    Gutter *gutters = g_new0(Gutter, listing->statements->len + 1);
    g_auto(Indexes) jumps = {0};
    for (int place = 0; place < (int)listing->statements->len; place++) {
        memset(gutters[place].cells, ' ', GUTTER);
        if (jump_place(listing, place) >= 0)
            indexes_add(&jumps, place);
    }
    if (jumps.count > 0)
        qsort_r(jumps.at, jumps.count, sizeof(int), by_reach, (void *)listing);
    for (size_t i = 0; i < jumps.count; i++)
        draw_arrow(gutters, jumps.at[i], jump_place(listing, jumps.at[i]));
    return gutters;
}

static void add_source_line(GPtrArray *lines, const Statement *statement, Gutter above, int indent)
{
    for (char *cell = above.cells; *cell; cell++)
        *cell = strchr("|,", *cell) ? '|' : ' ';
    g_autofree char *place = g_strdup_printf("%s:%d  %s", path_tail(statement->file),
                                             statement->line, statement->source);
    g_autofree char *shortened = text_shortened(place, 68 - indent);
    texts_add(lines, "%*s %s %s", indent, "", above.cells, shortened);
}

static void add_loop(Evidence *table, const Listing *listing, int head, int tail)
{
    const Statement *first = listing_at(listing, head), *last = listing_at(listing, tail);
    int least = G_MAXINT, most = 0;
    double share = 0, end = last->address + last->length;
    for (int place = head; place <= tail; place++) {
        const Statement *statement = listing_at(listing, place);
        share += statement->share;
        least = statement->line > 0 && g_str_equal(statement->file, last->file)
                    ? MIN(least, statement->line)
                    : least;
        most = g_str_equal(statement->file, last->file) ? MAX(most, statement->line) : most;
    }
    g_autofree char *range =
        g_strdup_printf("%lx to %lx", (unsigned long)first->address, (unsigned long)last->address);
    g_autofree char *source = most > 0 ? g_strdup_printf(most > least ? "%s:%d-%d" : "%s:%d",
                                                         path_tail(last->file), least, most)
                                       : g_strdup("");
    evidence_row(table, range, source, spell_count(tail - head + 1).text,
                 spell_count(floor((end - 1) / LINE) - floor(first->address / LINE) + 1).text,
                 isnan(share) ? "" : spell_share(share).text, NULL);
}

static void show_loops(GPtrArray *evidence, const Listing *listing, const Remark *remarks)
{
    Evidence *table = NULL;
    for (int place = 0; place < (int)listing->statements->len; place++) {
        if (remarks[place] != REMARK_LOOP)
            continue;
        if (!table) {
            table = evidence_add(evidence, EVIDENCE_TABLE, "%s", "");
            table->brief_rows = 12;
            evidence_row(table, "loop", "source", "instructions", "64-byte lines",
                         isnan(listing_at(listing, 0)->share) ? "" : "samples", NULL);
        }
        add_loop(table, listing, jump_place(listing, place), place);
    }
}

void show_listing(GPtrArray *evidence, const Listing *listing, const char *caption, unsigned *used)
{
    GPtrArray *lines = evidence_add(evidence, EVIDENCE_LISTING, "%s", caption)->cells;
    g_autofree Remark *remarks = remarks_on(listing);
    g_autofree Gutter *gutters = gutters_of(listing);
    g_autoptr(GArray) stretches = timed_stretches(listing);
    const Statement *previous = NULL;
    FOR_EACH (const Statement, statement, listing->statements) {
        bool is_timed = false;
        for (guint i = 0; i < stretches->len; i++)
            is_timed |= g_array_index(stretches, TimedStretch, i).holds[statement_index] &&
                        !statement->reads_timer;
        Remark remark = remarks[statement_index];
        g_autofree char *start =
            g_strdup_printf("%*s%6lx %c", isnan(statement->share) ? 0 : 5,
                            statement->share >= 0.001 ? spell_share(statement->share).text : "",
                            (unsigned long)statement->address, is_timed ? 'T' : ' ');
        if (remark == REMARK_BODY)
            texts_add(lines, "%s", "");
        if (statement->line > 0 && (!previous || previous->line != statement->line))
            add_source_line(lines, statement,
                            previous ? gutters[statement_index - 1] : (Gutter){"      "},
                            (int)strlen(start));
        int room = 66 - (int)strlen(start) - (remark ? 11 : 0);
        g_autofree char *text = text_shortened(statement->text, room);
        texts_add(lines, "%s %s   %-*s%s%s", start, gutters[statement_index].cells,
                  remark ? MIN(room, 36) : 0, text, remark ? "  " : "", remark_tag(remark));
        *used |= 1U << remark;
        previous = statement;
    }
    show_loops(evidence, listing, remarks);
}
