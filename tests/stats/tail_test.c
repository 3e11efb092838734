#include "base/random.h"
#include "stats/sequential.h"
#include "support/test.h"

enum { TRIALS = 100, PAIRS = 250 };
static const double ALPHA = 0.02;

typedef struct {
    double noise; /* of one run's logarithm */
    double shift;
    bool is_heavy;
    bool doubles_base, doubles_subject; /* one run in twenty */
} World;

static double log_time(GRand *random, World world, bool doubles)
{
    double noise = world.noise * random_normal(random);
    noise /= world.is_heavy ? fabs(random_normal(random)) : 1;
    return noise + (doubles && g_rand_int_range(random, 0, 20) == 0 ? G_LN2 : 0);
}

static double pair(GRand *random, World world)
{
    double base = log_time(random, world, world.doubles_base);
    return world.shift + log_time(random, world, world.doubles_subject) - base;
}

/* In how many trials it names that tail, or either for TAIL_UNKNOWN, at one of its looks. */
static int alarms(World world, int pairs_a_look, Tail wanted, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int count = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        g_auto(Numbers) ratios = {0};
        Tail tail = TAIL_UNKNOWN;
        for (int pairs = 1; pairs <= PAIRS && tail < TAIL_LOW; pairs++) {
            numbers_add(&ratios, pair(random, world));
            tail = pairs % pairs_a_look == 0 ? sequential_tail(&ratios, ALPHA) : tail;
        }
        count += tail >= TAIL_LOW && (wanted == TAIL_UNKNOWN || tail == wanted);
    }
    g_test_message("noise %g, heavy %d, shift %g: %d of %d", world.noise, world.is_heavy,
                   world.shift, count, TRIALS);
    return count;
}

TEST(symmetric_noise_seldom_has_a_tail_even_if_looked_at_after_every_pair)
{
    const World worlds[] = {{.noise = 0.1},
                            {0.1, .shift = 0.4},
                            {0.02, .is_heavy = true},
                            {0.02, .is_heavy = true, .shift = 0.4},
                            {0.02, .doubles_base = true, .doubles_subject = true}};
    for (guint32 i = 0; i < G_N_ELEMENTS(worlds); i++)
        g_assert_cmpint(alarms(worlds[i], 1, TAIL_UNKNOWN, i), <=, (int)(ALPHA * TRIALS));
}

TEST(one_run_in_twenty_that_is_doubled_shows_on_its_side)
{
    g_assert_cmpint(alarms((World){0.02, .doubles_subject = true}, 10, TAIL_HIGH, 1), >=, 80);
    g_assert_cmpint(alarms((World){0.02, .shift = 0.4, .doubles_base = true}, 10, TAIL_LOW, 2), >=,
                    80);
    g_assert_cmpint(alarms((World){0.06, .doubles_subject = true}, 10, TAIL_HIGH, 3), >=, 60);
}

TEST(a_tail_is_even_only_after_enough_pairs)
{
    g_auto(Numbers) ratios = {0};
    g_assert_cmpint(sequential_tail(&ratios, ALPHA), ==, TAIL_UNKNOWN);
    while (ratios.count < 50)
        numbers_add(&ratios, 0.3);
    g_assert_cmpint(sequential_tail(&ratios, ALPHA), ==, TAIL_UNKNOWN);
    while (ratios.count < 150)
        numbers_add(&ratios, 0.3);
    g_assert_cmpint(sequential_tail(&ratios, ALPHA), ==, TAIL_EVEN);
}
