#include "base/random.h"

#include <math.h>

double random_normal(GRand *random)
{
    double radius = sqrt(-2 * log(1 - g_rand_double(random)));
    return radius * cos(2 * G_PI * g_rand_double(random));
}

void random_shuffle(GRand *random, Indexes *indexes)
{
    for (size_t left = indexes->count; left > 1; left--) {
        int chosen = g_rand_int_range(random, 0, (int)left);
        int last = indexes->at[left - 1];
        indexes->at[left - 1] = indexes->at[chosen];
        indexes->at[chosen] = last;
    }
}
