#include "rules/blame/samples.h"
#include "rules/blame/show.h"
#include "rules/producer.h"
#include "rules/rule.h"

#include <string.h>

/* The user's own function nearest to where the time went, else the hottest. */
static const Node *where_time_went(const Attribution *attribution, const Blame *blame)
{
    for (guint i = blame->trail->len; i-- > 0;)
        if (node_is_own(blame->trail->pdata[i]))
            return blame->trail->pdata[i];
    g_autoptr(GArray) hot = hot_functions(attribution->profiles[SLOW]);
    for (guint i = 0; i < hot->len; i++) {
        const Node *node =
            cost_graph_find(attribution->time, g_array_index(hot, HotFunction, i).function->name);
        if (node && node_is_own(node))
            return node;
    }
    return NULL;
}

/* Where one build has no such function, as when it was inlined away, its caller stands in. */
static const Routine *routine_near(const Code *code, const Node *node, const Blame *blame,
                                   Side side)
{
    const Routine *routine = code_routine(code, side == FAST ? node->fast_name : node->name);
    for (guint i = blame->trail->len; !routine && i-- > 0;)
        if (node_is_own(blame->trail->pdata[i]))
            routine = code_routine(code, ((const Node *)blame->trail->pdata[i])->name);
    return routine;
}

/* For each side, what only it was built with. False if that is nothing. */
static bool tell_apart(const Producer producers[SIDES], char *differences[SIDES])
{
    bool same_compiler = g_str_equal(producers[FAST].compiler, producers[SLOW].compiler),
         differ = false;
    bool has_options = producers[FAST].lists_options && producers[SLOW].lists_options;
    for (Side side = FAST; side < SIDES; side++) {
        g_autofree char *own = producer_options_beyond(&producers[side], &producers[!side]);
        differences[side] = g_strstrip(g_strconcat(same_compiler ? "" : producers[side].compiler,
                                                   " ", has_options ? own : "", NULL));
        differ |= *differences[side] != '\0';
    }
    return differ;
}

static void report(Case *c, const Attribution *attribution, const Node *node,
                   char *const differences[SIDES])
{
    Phrase name = function_in_words(node->name);
    Finding *finding;
    if (*differences[SLOW] && *differences[FAST])
        finding = case_report(c, OUTCOME_LIKELY, "%s was built with %s, in place of %s", name.text,
                              differences[SLOW], differences[FAST]);
    else
        finding = case_report(c, OUTCOME_LIKELY, "%s was built %s %s", name.text,
                              *differences[SLOW] ? "with" : "without",
                              differences[*differences[SLOW] ? SLOW : FAST]);
    show_place(finding, attribution->profiles[SLOW], node->name, node->file);
    finding_set_figure(finding, "share", CLAMP(growth_share(attribution->time, node->total), 0, 1));
    Evidence *table = evidence_add(finding->evidence, EVIDENCE_TABLE, "%s", "");
    evidence_row(table, "command", "only it was built with", NULL);
    for (Side side = FAST; side < SIDES; side++)
        evidence_row(table, case_name(c, attribution->subjects[side]).text,
                     *differences[side] ? differences[side] : "-", NULL);
    text_set(&finding->meaning,
             "this compares two ways of building, as well as any change in the source");
    text_set(&finding->advice, "build both in the same way; if the gap goes, that was the cause");
}

/* Short of a change in the level of optimisation, a compiler seldom multiplies the work. */
static bool points_to_source(const Attribution *attribution, const Blame *blame,
                             const char *difference, bool has_options)
{
    const Node *called = blame->called;
    if (strstr(difference, "-O0"))
        return false;
    if (called && called->calls[FAST] > 0 && called->calls[SLOW] > 2 * called->calls[FAST] &&
        !strstr(difference, "-O") && !strstr(difference, "inlin"))
        return true;
    bool has_new_code = false;
    FOR_EACH (const Node, node, attribution->time->nodes)
        has_new_code |= node->total[SLOW] > 0.02 * attribution->time->root->total[SLOW] &&
                        change_of(attribution->code, node) == CHANGE_NEW;
    return !has_options && (attribution->cpu_factor > 3 || has_new_code);
}

static void compare_builds(Case *c, const Attribution *attribution, const Blame *blame,
                           const Node *node, const Routine *const routines[SIDES])
{
    bool has_producers = *routines[FAST]->producer && *routines[SLOW]->producer;
    bool has_compilers = *routines[FAST]->compiler && *routines[SLOW]->compiler;
    Producer producers[SIDES];
    for (Side side = FAST; side < SIDES; side++)
        producers[side] =
            producer_parse(has_producers ? routines[side]->producer
                                         : (has_compilers ? routines[side]->compiler : ""));
    g_auto(GStrv) differences = g_new0(char *, SIDES + 1);
    bool differ = tell_apart(producers, differences);
    bool has_options = producers[FAST].lists_options && producers[SLOW].lists_options;
    const Node *holder = cost_graph_find(attribution->time, node_holder(node));

    if (!differ && has_options)
        case_report(c, OUTCOME_RULED_OUT, "the same compiler and options");
    else if (holder && change_of(attribution->code, holder) == CHANGE_NONE && !blame->by_change)
        case_report(c, OUTCOME_RULED_OUT, "the same instructions where the time went");
    else if (!differ)
        case_report(c, OUTCOME_NOT_CHECKED,
                    "compiler options are not recorded; build with -g, and with clang add "
                    "-grecord-command-line");
    else if (points_to_source(attribution, blame, differences[SLOW], has_options))
        case_report(
            c, OUTCOME_INCONCLUSIVE,
            "the %s differ, and the source seems to as well; building both alike would decide",
            has_options ? "compilers or options" : "compilers");
    else
        report(c, attribution, node, differences);
    for (Side side = FAST; side < SIDES; side++)
        producer_clear(&producers[side]);
}

static void check(Case *c, const Contrast *contrast)
{
    g_autoptr(Attribution) attribution = attribution_new(c, contrast);
    if (!is_processor_bound(attribution, c))
        return;
    if (attribution->why_no_code) {
        case_report(c, OUTCOME_NOT_CHECKED, "%s", attribution->why_no_code);
        return;
    }
    g_auto(Blame) blame = blame_in(attribution, attribution->time);
    if (blame.landing && blame.landing->kind == CODE_GENERATED) {
        case_report(c, OUTCOME_RULED_OUT,
                    "the time is in generated code, which C flags hardly touch");
        return;
    }
    const Node *node = where_time_went(attribution, &blame);
    const Routine *routines[SIDES] = {0};
    for (Side side = FAST; node && side < SIDES; side++)
        routines[side] = routine_near(attribution->code[side], node, &blame, side);
    if (!routines[FAST] || !routines[SLOW])
        case_report(c, OUTCOME_NOT_CHECKED, "the two share no named function where the time went");
    else if (g_str_equal(routines[FAST]->image, routines[SLOW]->image))
        case_report(c, OUTCOME_RULED_OUT, "both run the same file");
    else
        compare_builds(c, attribution, &blame, node, routines);
}

const Rule rule_build_flags = {
    .name = "build-flags",
    .rank = RANK_ROOT,
    .jobs = DIAGNOSING_JOBS,
    .summary = "The compiler or its options differ where the time went",
    .help = "The function that took the extra time has different machine code in the two commands, "
            "and its debug information names a different compiler or different options. Options "
            "that cannot change the code, such as -g and paths, are set aside.\n"
            "It is only likely, since benchwhy does not rebuild your program, and the source may "
            "have changed too. Build both in the same way to find out.\n"
            "GCC records its options with -g. Clang needs -grecord-command-line as well. Without "
            "them the rule is not checked.",
    .on_contrast = check,
};
