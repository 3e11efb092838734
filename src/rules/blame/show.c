#include "rules/blame/show.h"

#include "base/function_name.h"
#include "rules/blame/flame.h"
#include "rules/blame/samples.h"
#include "rules/blame/trail.h"

#include <math.h>

enum { ROWS = 5, STEPS = 7 };
static const double MOST = 0.8;

Phrase function_in_words(const char *name)
{
    return phrase_of(name, 56);
}

void show_place(Finding *finding, const Profile *profile, const char *function, const char *file)
{
    text_set(&finding->function, function);
    text_set(&finding->file, file);
    finding->line = profile && *file ? busiest_line(profile, function) : 0;
    text_set(&finding->detail, path_tail(file));
    if (finding->line > 0)
        text_append(&finding->detail, ":%d", finding->line);
}

static Phrase cost_in_words(const Attribution *attribution, double cost, const char *unit)
{
    if (!g_str_equal(unit, "s"))
        return spell_count(fabs(cost) < 100 ? round(10 * cost) / 10 : round(cost));
    return attribution->work_is_fixed ? spell_seconds(cost) : spell_share(cost);
}

static void add_row(Evidence *table, const Attribution *attribution, const CostGraph *graph,
                    const Node *node, const double cost[SIDES])
{
    evidence_row(table, node->name, cost_in_words(attribution, cost[FAST], graph->unit).text,
                 cost_in_words(attribution, cost[SLOW], graph->unit).text,
                 spell_share(fmin(1, growth_share(graph, cost))).text,
                 change_in_a_word(change_of(attribution->code, node)), NULL);
}

static Evidence *table_new(GPtrArray *evidence, const Attribution *attribution, const char *unit,
                           const char *what)
{
    bool is_time = g_str_equal(unit, "s");
    Evidence *table = evidence_add(
        evidence, EVIDENCE_TABLE, "%s %s%s", is_time ? "time" : unit, what,
        is_time && !attribution->work_is_fixed ? ", where the faster one's whole is 100%" : "");
    evidence_row(table, "function", is_time ? "faster" : "fewer", is_time ? "slower" : "more",
                 "of gap", attribution->code[SLOW] ? "code" : "", NULL);
    return table;
}

void show_largest_changes(GPtrArray *evidence, const Attribution *attribution,
                          const CostGraph *graph)
{
    g_autoptr(GPtrArray) nodes = largest_changes(graph, 4 * ROWS);
    Evidence *table = nodes->len > 0
                          ? table_new(evidence, attribution, graph->unit, "in each function itself")
                          : NULL;
    double covered = 0;
    FOR_EACH (const Node, node, nodes) {
        add_row(table, attribution, graph, node, node->self);
        covered += fabs(growth_share(graph, node->self));
        table->brief_rows += node_index < ROWS || covered < MOST;
    }
}

/* From the last caller that holds nearly all of the growth, or from the culprit if that is higher.
 */
static guint first_step(const Blame *blame)
{
    guint first = 0;
    for (guint i = 0; i < blame->trail->len; i++) {
        const Node *node = blame->trail->pdata[i];
        if (node == blame->culprit && blame->share >= MOST)
            return i;
        if (growth_share(blame->graph, node->total) >= MOST ||
            !node_is_own(blame->trail->pdata[first]))
            first = i;
        if (node == blame->culprit)
            break;
    }
    return first;
}

/* False if it would say no more than the table of each function's own cost. */
static bool show_trail(Finding *finding, const Attribution *attribution, const Blame *blame)
{
    guint first = first_step(blame), count = blame->trail->len;
    if (count - first < 2)
        return false;
    Evidence *table = table_new(finding->evidence, attribution, blame->graph->unit,
                                "with callees; each leads to the next");
    for (guint i = first; i < count; i++) {
        const Node *node = blame->trail->pdata[i];
        if (i < first + STEPS - 1 || i == count - 1)
            add_row(table, attribution, blame->graph, node, node->total);
        else if (i == first + STEPS - 1)
            evidence_row(table, "...", "", "", "", "", NULL);
    }
    return true;
}

static void note_nameless_code(Finding *finding, const Node *landing)
{
    if (landing->kind == CODE_GENERATED)
        evidence_add(finding->evidence, EVIDENCE_NOTE,
                     "this code is generated at run time, so C compiler flags hardly touch it");
    if (landing->kind == CODE_UNNAMED)
        evidence_add(finding->evidence, EVIDENCE_NOTE,
                     "%s is stripped, so functions are named by offset; with symbols they would "
                     "have names, and match better between builds",
                     path_tail(landing->image));
}

static void suggest_listing(Finding *finding, const Attribution *attribution, const Node *culprit)
{
    const Routine *before = code_routine(attribution->code[FAST], node_holder(culprit)),
                  *after = code_routine(attribution->code[SLOW], node_holder(culprit));
    if (before && after && !before->inlined && !after->inlined &&
        !g_str_equal(before->fingerprint, after->fingerprint))
        finding_suggest(finding, "asm", before->image, after->name, after->image, NULL);
}

void show_blame(Finding *finding, const Attribution *attribution, const Blame *blame)
{
    const Node *culprit = blame->culprit,
               *sampled = cost_graph_find(attribution->time, culprit->name);
    bool is_time = blame->graph == attribution->time;
    const char *unit = blame->graph->unit;
    show_place(finding, attribution->profiles[SLOW], culprit->name,
               (sampled ? sampled : culprit)->file);
    if (culprit->line > 0 && (finding->line == 0 || !blame->called)) {
        finding->line = culprit->line;
        text_printf(&finding->detail, "%s:%d", path_tail(finding->file), finding->line);
    }
    text_append(&finding->detail, "%s%s of the extra %s", *finding->detail ? ", " : "",
                spell_share(blame->share).text, is_time ? "time" : unit);
    if (*culprit->host)
        text_append(&finding->detail, ", inlined into %s", function_in_words(culprit->host).text);
    Change change = change_of(attribution->code, culprit);
    if (change != CHANGE_UNKNOWN)
        text_append(&finding->detail, "; its code %s",
                    change == CHANGE_EDITED
                        ? "changed"
                        : (change == CHANGE_NEW ? "is new" : "is the same in both"));
    finding_set_figure(finding, "share", blame->share);
    suggest_listing(finding, attribution, culprit);

    if (!show_trail(finding, attribution, blame) ||
        growth_share(blame->graph, blame->landing->self) < MOST)
        show_largest_changes(finding->evidence, attribution, blame->graph);
    if (is_time)
        show_flames(finding->evidence, attribution);
    const Node *landing = cost_graph_find(attribution->time, blame->landing->name);
    note_nameless_code(finding, landing ? landing : blame->landing);
}

char *calls_in_words(const Blame *blame)
{
    const Node *called = blame->called;
    return g_strdup_printf(
        "%s %s %s%s %s time%s, up from %s", function_in_words(blame->culprit->name).text,
        blame->by_change ? "changed, and" : "calls", function_in_words(called->name).text,
        blame->by_change ? " is called" : "", spell_count(called->calls[SLOW]).text,
        plural(called->calls[SLOW]), spell_count(called->calls[FAST]).text);
}
