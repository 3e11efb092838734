/* Draws from a seeded GRand. */
#pragma once

#include "base/arrays.h"

double random_normal(GRand *random);
void random_shuffle(GRand *random, Indexes *indexes);
