#include "analysis/listing/flow_graph.h"

#include <math.h>
#include <string.h>

int jump_place(const Listing *listing, int place)
{
    const Statement *statement = listing_at(listing, place);
    return statement->flow == FLOW_JUMP || statement->flow == FLOW_BRANCH
               ? listing_place(listing, statement->target)
               : -1;
}

static bool goes_on(const Statement *statement)
{
    static const char *const endless[] = {"_Unwind_Resume",
                                          "__cxa_throw",
                                          "__cxa_rethrow",
                                          "__stack_chk_fail",
                                          "abort",
                                          "exit",
                                          "_exit",
                                          "__assert_fail",
                                          NULL};
    return statement->flow != FLOW_JUMP && statement->flow != FLOW_RETURN &&
           (statement->flow != FLOW_CALL || (text_position(endless, statement->symbol) < 0 &&
                                             !g_str_has_prefix(statement->symbol, "std::__throw")));
}

static void add_cases(const Listing *listing, Indexes *waiting)
{
    bool follows_end = false;
    FOR_EACH (const Statement, statement, listing->statements) {
        if (follows_end && statement->flow != FLOW_PADDING)
            indexes_add(waiting, (int)statement_index);
        follows_end = statement->flow == FLOW_PADDING ? follows_end : !goes_on(statement);
    }
}

bool *reachable_from(const Listing *listing, int start, bool stops_at_timers)
{
    int count = (int)listing->statements->len;
    bool *reached = g_new0(bool, (size_t)count + 1), has_cases = false;
    g_auto(Indexes) waiting = {0};
    for (indexes_add(&waiting, start); waiting.count > 0;) {
        int place = waiting.at[--waiting.count];
        if (place < 0 || place >= count || reached[place])
            continue;
        const Statement *statement = listing_at(listing, place);
        reached[place] = true;
        if (goes_on(statement) && !(stops_at_timers && statement->reads_timer))
            indexes_add(&waiting, place + 1);
        indexes_add(&waiting, jump_place(listing, place));
        if (statement->flow == FLOW_JUMP && isnan(statement->target) && !*statement->symbol &&
            !has_cases) {
            has_cases = true;
            add_cases(listing, &waiting);
        }
    }
    return reached;
}

double outlined_body(const Listing *listing, int place)
{
    enum { SETTING_UP = 40 };
    const Statement *call = listing_at(listing, place);
    if ((call->flow != FLOW_CALL && call->flow != FLOW_JUMP) || !is_fork_function(call->symbol))
        return NAN;
    /* The body is GOMP's first argument and the third of Intel's and LLVM's. */
    bool is_gnu = *call->symbol == 'G';
    for (int at = place - 1; at >= MAX(0, place - SETTING_UP); at--) {
        const Statement *earlier = listing_at(listing, at);
        bool fills_argument = g_regex_match_simple(is_gnu ? "%[re]di\\b(?!\\))|^\\w+ [re]di,"
                                                          : "%[re]dx\\b(?!\\))|^\\w+ [re]dx,",
                                                   earlier->text, G_REGEX_RAW, 0);
        if (earlier->refers > 0 && (fills_argument || strstr(earlier->symbol, "omp")))
            return earlier->refers;
    }
    return NAN;
}

bool closes_loop(const Listing *listing, int place, bool stops_at_timers)
{
    int head = jump_place(listing, place);
    g_autofree bool *reached =
        head >= 0 && head <= place ? reachable_from(listing, head, stops_at_timers) : NULL;
    return reached && reached[place];
}
