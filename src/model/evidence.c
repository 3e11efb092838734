#include "model/evidence.h"

#include "stats/summary.h"

#include <math.h>

static const char *const kind_names[] = {"note", "table", "plot", "listing", "flames", NULL};

static const Field fields[] = {
    CHOICE_FIELD(Evidence, kind, kind_names),
    FIELD(Evidence, caption),
    FIELD(Evidence, columns),
    FIELD(Evidence, cells),
    FIELD(Evidence, brief_rows),
    FIELD(Evidence, marks),
    FIELD(Evidence, guide_xs),
    FIELD(Evidence, guide_ys),
    FIELD(Evidence, is_logarithmic),
    FIELD(Evidence, xs),
    FIELD(Evidence, ys),
    FIELD(Evidence, unit),
    {0},
};
const Schema evidence_schema = {"evidence", sizeof(Evidence), fields, NULL};

Evidence *evidence_add(GPtrArray *list, EvidenceKind kind, const char *format, ...)
{
    Evidence *evidence = objects_add(list, &evidence_schema);
    evidence->kind = kind;
    va_list arguments;
    va_start(arguments, format);
    g_free(evidence->caption);
    evidence->caption = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return evidence;
}

void evidence_row(Evidence *table, const char *first, ...)
{
    va_list arguments;
    va_start(arguments, first);
    for (const char *cell = first; cell; cell = va_arg(arguments, const char *))
        texts_add(table->cells, "%s", cell);
    va_end(arguments);
    if (table->columns == 0)
        table->columns = (int)table->cells->len;
}

Evidence *evidence_plot(GPtrArray *list, const Numbers *values, const char *unit,
                        const char *caption)
{
    enum { MOST_POINTS = 600 };
    Evidence *plot = evidence_add(list, EVIDENCE_PLOT, "%s", caption);
    plot->ys = block_medians(values, MOST_POINTS);
    for (size_t i = 0; i < plot->ys.count; i++)
        numbers_add(&plot->xs, floor((double)i * (double)values->count / (double)plot->ys.count));
    text_set(&plot->unit, unit);
    return plot;
}

void evidence_mark(Evidence *plot, double x, const char *name)
{
    numbers_add(&plot->marks, x);
    texts_add(plot->cells, "%s", name);
}
