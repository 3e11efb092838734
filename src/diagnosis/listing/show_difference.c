#include "diagnosis/listing/remarks.h"

enum { CONTEXT = 2, MOST_CELLS = 30000000 };

static GPtrArray *shapes_of(const Listing *listing)
{
    GPtrArray *shapes = g_ptr_array_new();
    FOR_EACH (const Statement, statement, listing->statements)
        if (statement->flow != FLOW_PADDING)
            g_ptr_array_add(shapes, (void *)g_intern_string(statement->shape));
    return shapes;
}

/* Pairs of places in the longest common subsequence, and then the two lengths. */
static Indexes common_places(const GPtrArray *a, const GPtrArray *b)
{
    bool fits = (double)a->len * b->len < MOST_CELLS;
    size_t rows = fits ? a->len : 0, width = b->len + 1;
    g_autofree guint16 *longest = g_new0(guint16, (rows + 1) * width);
    for (size_t i = rows; i-- > 0;)
        for (size_t j = b->len; j-- > 0;)
            longest[i * width + j] =
                a->pdata[i] == b->pdata[j]
                    ? (guint16)(longest[(i + 1) * width + j + 1] + 1)
                    : MAX(longest[(i + 1) * width + j], longest[i * width + j + 1]);
    Indexes places = {0};
    for (size_t i = 0, j = 0; i < a->len && j < b->len;) {
        if (a->pdata[i] == b->pdata[j]) {
            indexes_add(&places, (int)i++);
            indexes_add(&places, (int)j++);
        } else if (!fits) {
            i++, j++;
        } else {
            *(longest[(i + 1) * width + j] >= longest[i * width + j + 1] ? &i : &j) += 1;
        }
    }
    indexes_add(&places, (int)a->len);
    indexes_add(&places, (int)b->len);
    return places;
}

typedef struct {
    const char *before, *mark, *after;
} Pairing;

static GArray *pairings_of(const GPtrArray *a, const GPtrArray *b)
{
    GArray *pairings = g_array_new(false, false, sizeof(Pairing));
    g_auto(Indexes) places = common_places(a, b);
    int i = 0, j = 0;
    for (size_t p = 0; p < places.count; p += 2, i++, j++) {
        while (i < places.at[p] || j < places.at[p + 1]) {
            bool has_before = i < places.at[p], has_after = j < places.at[p + 1];
            g_array_append_val(pairings, ((Pairing){has_before ? a->pdata[i++] : "",
                                                    has_before ? (has_after ? "|" : "<") : ">",
                                                    has_after ? b->pdata[j++] : ""}));
        }
        if (p + 2 < places.count)
            g_array_append_val(pairings, ((Pairing){a->pdata[i], "", b->pdata[j]}));
    }
    return pairings;
}

int show_difference(GPtrArray *evidence, const Listing *before, const Listing *after,
                    const char *const names[2])
{
    g_autoptr(GPtrArray) a = shapes_of(before);
    g_autoptr(GPtrArray) b = shapes_of(after);
    g_autoptr(GArray) pairings = pairings_of(a, b);
    const Pairing *all = (const Pairing *)pairings->data;
    Evidence *table = NULL;
    int changed = 0, last_shown = -1, count = (int)pairings->len;
    for (int i = 0; i < count; i++) {
        bool is_near = false;
        for (int near = MAX(0, i - CONTEXT); near <= MIN(count - 1, i + CONTEXT); near++)
            is_near |= *all[near].mark != '\0';
        if (is_near && !table) {
            table = evidence_add(evidence, EVIDENCE_TABLE,
                                 "%s, with addresses (*) and padding set aside", after->key);
            table->brief_rows = 200;
            evidence_row(table, names[0], "", names[1], NULL);
        }
        if (!is_near)
            continue;
        if (i > last_shown + 1)
            evidence_row(table, "...", "", "...", NULL);
        evidence_row(table, all[i].before, all[i].mark, all[i].after, NULL);
        changed += *all[i].mark != '\0';
        last_shown = i;
    }
    return changed;
}
