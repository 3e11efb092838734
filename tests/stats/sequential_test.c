#include "base/random.h"
#include "stats/sequential.h"
#include "support/test.h"

typedef enum { NORMAL, HEAVY_TAILED, DRIFTING } Noise;

/* The log ratio of one pair in random order, with a true shift of 0.03. */
static double pair(GRand *random, Noise noise, int round)
{
    double times[2];
    for (int i = 0; i < 2; i++) {
        times[i] = 0.02 * random_normal(random);
        if (noise == HEAVY_TAILED)
            times[i] /= fabs(random_normal(random));
        if (noise == DRIFTING)
            times[i] += 0.03 * (2 * round + i) + 0.7 * floor((2 * round + i) / 25.0);
    }
    int first = g_rand_boolean(random);
    return 0.03 + times[first] - times[!first];
}

/* An interval only ever narrows, so one that holds at the end held at every earlier look. */
static int misses(Noise noise, int trials)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    int count = 0;
    for (int trial = 0; trial < trials; trial++) {
        g_auto(Numbers) values = {0};
        bool has_missed = false;
        for (int round = 0; round < 200; round++) {
            numbers_add(&values, pair(random, noise, round));
            Interval interval =
                round % 10 == 9 ? sequential_median(&values, 0.05) : (Interval){0, -1, 1};
            has_missed |= interval.low > 0.03 || interval.high < 0.03;
        }
        count += has_missed;
    }
    return count;
}

TEST(intervals_cover_at_every_look)
{
    for (Noise noise = NORMAL; noise <= DRIFTING; noise++) {
        int count = misses(noise, 400);
        g_test_message("noise %d: %d of 400 missed at some look", noise, count);
        g_assert_cmpint(count, <=, 20);
        g_assert_cmpint(count, >, 0);
    }
}

TEST(bounds_come_with_the_fewest_values)
{
    g_auto(Numbers) values = {0};
    while (values.count + 1 < sequential_fewest(0.05))
        numbers_add(&values, 1);
    g_assert_true(isinf(sequential_median(&values, 0.05).low));
    numbers_add(&values, 1);
    g_assert_cmpfloat(sequential_median(&values, 0.05).low, ==, 1);
}
