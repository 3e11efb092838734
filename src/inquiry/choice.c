#include "inquiry/choice.h"

#include <math.h>

/* Of its estimate: the time in which a probe that can be cut off is still worth trying, and the
 * time that is kept for the worthiest. */
static const double WORTH_A_TRY = 0.3, KEPT_FOR_WORTHIEST = 1.4;
/* A probe that is worth no more than this must be expected to fit whole. */
static const double WORTH_A_GAMBLE = 0.1;
/* More pairs that are worth less than this wait for all that is untried. */
static const double NEARLY_DECIDED = 0.5;

static bool fits(const Move *move, TimeLeft time)
{
    if (!move->probe || move->cost == 0)
        return true;
    if (move->request->extends)
        return move->cost / 4 <= time.left;
    if (move->probe->essential)
        return move->cost <= time.for_essential;
    bool is_worth_a_try = move->probe->can_be_cut && move->request->worth > WORTH_A_GAMBLE;
    return move->cost * (is_worth_a_try ? WORTH_A_TRY : 1.1) <= time.left;
}

static bool is_essential(const Move *move)
{
    return !move->probe || move->probe->essential || move->cost == 0;
}

/* Essential probes are cheap, and decide which others are wanted. */
static double merit_of(const Move *move)
{
    return (is_essential(move) ? 1e6 : 1) * move->request->worth / (move->cost + 0.01);
}

static bool leaves_room(const Move *move, const Move *worthiest, double untried, TimeLeft time)
{
    if (move == worthiest && !move->request->extends)
        return true;
    if (move->request->extends && move->request->worth < NEARLY_DECIDED)
        return untried == 0 || move->cost + untried <= time.left;
    /* Where runs are long, even an essential probe can take the place of a far worthier one. */
    bool goes_first =
        is_essential(move) && (move->cost <= fmax(1, time.left / 3) ||
                               1.5 * move->request->worth > worthiest->request->worth);
    return goes_first || move == worthiest ||
           move->cost + KEPT_FOR_WORTHIEST * worthiest->cost <= time.left;
}

const Move *choose_move(const GArray *moves, TimeLeft time, double *seconds)
{
    const Move *all = (const Move *)moves->data, *worthiest = NULL, *worthiest_untried = NULL,
               *best = NULL;
    double untried = 0;
    for (const Move *move = all; move < all + moves->len; move++) {
        if (!fits(move, time))
            continue;
        if (!worthiest || move->request->worth > worthiest->request->worth)
            worthiest = move;
        if (move->request->extends)
            continue;
        untried += move->cost + 0.001;
        if (!worthiest_untried || move->request->worth > worthiest_untried->request->worth)
            worthiest_untried = move;
    }
    for (const Move *move = all; worthiest && move < all + moves->len; move++)
        if (fits(move, time) && leaves_room(move, worthiest, untried, time) &&
            (!best || merit_of(move) > merit_of(best)))
            best = move;
    best = best ? best : worthiest_untried;
    if (!best)
        return NULL;
    bool takes_what_it_needs = best->request->extends || (best->probe && best->probe->can_be_cut);
    double spare = time.left - untried + best->cost;
    if (takes_what_it_needs)
        *seconds = time.left;
    else
        *seconds = fmin(fmax(is_essential(best) ? best->cost : 2 * best->cost + 0.5, spare),
                        is_essential(best) ? time.left : time.left + 0.5);
    return best;
}
