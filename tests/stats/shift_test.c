#include "base/random.h"
#include "stats/shift.h"
#include "stats/student.h"
#include "stats/summary.h"
#include "support/test.h"

static Batch drawn(GRand *random, int count, double centre)
{
    Numbers values = {0};
    while (count-- > 0)
        numbers_add(&values, centre + random_normal(random));
    return batch_of(values, 0);
}

TEST(t_matches_the_tables)
{
    ASSERT_NEAR(student_t(0.05, 1), 12.706, 0.001);
    ASSERT_NEAR(student_t(0.05, 10), 2.228, 0.001);
    ASSERT_NEAR(student_t(0.001, 4), 8.610, 0.001);
    ASSERT_NEAR(student_p(1.9623, 1000), 0.05, 1e-4);
}

TEST(ranks_give_the_exact_chance)
{
    /* One pair out of order among 5 and 5: 2 of the 252 orders on each side. */
    double low[] = {1, 2, 3, 4, 6}, high[] = {5, 7, 8, 9, 10};
    g_auto(Batch) base = batch_of(numbers_copy(&(Numbers){low, 5, 0}), 0);
    g_auto(Batch) subject = batch_of(numbers_copy(&(Numbers){high, 5, 0}), 0);
    ASSERT_NEAR(shift_p(&base, &subject), 4.0 / 252, 1e-12);
    g_assert_cmpfloat(shift_interval(&base, &subject, 0.016).low, >, 0);
    g_assert_cmpfloat(shift_interval(&base, &subject, 0.015).low, <, 0);
}

TEST(intervals_cover_at_any_size)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int count = 2; count <= MOST_UNITS; count += count) {
        int misses = 0;
        for (int trial = 0; trial < 1000; trial++) {
            g_auto(Batch) base = drawn(random, count, 0);
            g_auto(Batch) subject = drawn(random, count, 2);
            Interval interval = shift_interval(&base, &subject, 0.05);
            misses += interval.low > 2 || interval.high < 2;
        }
        g_assert_cmpint(misses, <=, 62);
    }
}

TEST(discoveries_raise_the_level)
{
    ASSERT_NEAR(level_for_discoveries(&(Numbers){(double[]){0.9, 0.5, 0.3, 0.04}, 4, 0}, 0.05),
                0.0125, 1e-12);
    ASSERT_NEAR(level_for_discoveries(&(Numbers){(double[]){0.9, 0.03, 0.02, 0.02}, 4, 0}, 0.05),
                0.0375, 1e-12);
}

TEST(selection_agrees_with_sorting)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    g_auto(Numbers) values = {0};
    for (int i = 0; i < 300; i++) {
        numbers_add(&values, g_rand_int_range(random, 0, 40));
        g_auto(Numbers) sorted = sorted_copy(&values);
        for (int tenth = 0; tenth <= 10; tenth++)
            g_assert_cmpfloat(quantile(&values, tenth / 10.0), ==,
                              quantile_of_sorted(&sorted, tenth / 10.0));
    }
}
