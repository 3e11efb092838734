#include "inquiry/choice.h"
#include "support/test.h"

static const Probe PLAIN = {0}, ESSENTIAL = {.essential = true}, CUTTABLE = {.can_be_cut = true};

typedef struct {
    const Probe *probe;
    double worth, cost;
    bool extends;
} Offer;

typedef struct {
    int place; /* among the offers, or NONE */
    double seconds;
} Choice;

enum { NONE = -1, MOST_OFFERS = 4, GRACE = 2 };

static Choice choose(double left, const Offer *offers, size_t count)
{
    Request requests[MOST_OFFERS];
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(Move));
    for (size_t i = 0; i < count; i++) {
        requests[i] = (Request){.worth = offers[i].worth, .extends = offers[i].extends};
        Move move = {&requests[i], offers[i].probe, offers[i].cost};
        g_array_append_val(moves, move);
    }
    double seconds = 0;
    const Move *move = choose_move(moves, (TimeLeft){left, left + GRACE}, &seconds);
    return (Choice){move ? (int)(move->request - requests) : NONE, seconds};
}

#define CHOOSE(left, ...)                                                                          \
    choose(left, (Offer[]){__VA_ARGS__}, G_N_ELEMENTS(((Offer[]){__VA_ARGS__})))
#define ASSERT_CHOSEN(expected, left, ...)                                                         \
    g_assert_cmpint(CHOOSE(left, __VA_ARGS__).place, ==, expected)

TEST(most_worth_for_its_cost_goes_first)
{
    ASSERT_CHOSEN(1, 30, {&PLAIN, 1, .cost = 10}, {&PLAIN, 0.5, .cost = 1},
                  {&PLAIN, 0.1, .cost = 1});
    ASSERT_CHOSEN(0, 30, {&PLAIN, 1, .cost = 10}, {&PLAIN, 0.05, .cost = 1});
}

TEST(a_cheap_move_may_not_crowd_out_the_worthiest)
{
    ASSERT_CHOSEN(0, 12, {&PLAIN, 1, .cost = 10}, {&PLAIN, 0.5, .cost = 3});
    ASSERT_CHOSEN(1, 8, {&PLAIN, 1, .cost = 10}, {&PLAIN, 0.5, .cost = 3});
}

TEST(a_long_essential_probe_gives_way_to_a_far_worthier_one)
{
    ASSERT_CHOSEN(1, 30, {&ESSENTIAL, 0.5, .cost = 19}, {&PLAIN, 1, .cost = 19});
    ASSERT_CHOSEN(0, 30, {&ESSENTIAL, 1, .cost = 19}, {&PLAIN, 1, .cost = 19});
    ASSERT_CHOSEN(0, 60, {&ESSENTIAL, 0.5, .cost = 19}, {&PLAIN, 1, .cost = 19});
}

TEST(what_does_not_fit_is_not_chosen)
{
    g_assert_cmpint(choose(10, NULL, 0).place, ==, NONE);
    ASSERT_CHOSEN(NONE, 6, {&PLAIN, 1, .cost = 10});
    ASSERT_CHOSEN(0, 6, {&CUTTABLE, 1, .cost = 10});
    ASSERT_CHOSEN(NONE, 1, {&CUTTABLE, 1, .cost = 10});
    ASSERT_CHOSEN(NONE, 6, {&CUTTABLE, 0.1, .cost = 10});
    ASSERT_CHOSEN(NONE, 0, {&PLAIN, 1, 1, true});
}

TEST(essential_probes_go_first_and_have_a_little_grace)
{
    ASSERT_CHOSEN(1, 30, {&PLAIN, 1, .cost = 0.1}, {&ESSENTIAL, 0.1, .cost = 5});
    ASSERT_CHOSEN(0, 0, {&ESSENTIAL, 1, .cost = GRACE - 0.5});
    ASSERT_CHOSEN(NONE, 0, {&ESSENTIAL, 1, .cost = GRACE + 0.5});
}

TEST(what_is_sure_to_fail_is_settled_even_with_no_time)
{
    ASSERT_CHOSEN(1, 0, {&PLAIN, 1, .cost = 1}, {NULL, 0.1, .cost = 0});
    ASSERT_CHOSEN(1, 0, {&PLAIN, 1, .cost = 1}, {&PLAIN, 0.1, .cost = 0});
}

TEST(more_pairs_go_before_an_untried_move_only_if_nearly_decided)
{
    ASSERT_CHOSEN(0, 6, {&PLAIN, 0.9, 2, true}, {&PLAIN, 0.1, .cost = 5});
    ASSERT_CHOSEN(1, 6, {&PLAIN, 0.3, 2, true}, {&PLAIN, 0.1, .cost = 5});
    ASSERT_CHOSEN(0, 6, {&PLAIN, 0.001, 2, true});
    /* A part of a batch is of use. */
    ASSERT_CHOSEN(0, 1, {&PLAIN, 0.3, 2, true});
}

TEST(a_move_gets_time_that_the_others_can_spare)
{
    Choice first = CHOOSE(20, {&PLAIN, 1, .cost = 2}, {&PLAIN, 0.5, .cost = 8});
    g_assert_cmpint(first.place, ==, 0);
    ASSERT_NEAR(first.seconds, 12, 0.01);
    g_assert_cmpfloat(CHOOSE(6, {&CUTTABLE, 1, .cost = 10}).seconds, ==, 6);
    g_assert_cmpfloat(CHOOSE(3, {&PLAIN, 1, 2, true}).seconds, ==, 3);
}
