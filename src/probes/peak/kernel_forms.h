/* The kernels' loops, with the instructions left open. An architecture's file first defines CHAINS
 * and VECTOR_REGISTER. In STEP, %0 is a chain, %1 is spare and %2 holds ones. */
#pragma once

#include "probes/peak/kernels.h"

#define UNROLLED _Pragma("GCC unroll 32")

/* Named variables, since a compiler may leave an array of them in memory. */
#define SIX(DO, tens, with)                                                                        \
    DO(tens##0, with)                                                                              \
    DO(tens##1, with) DO(tens##2, with) DO(tens##3, with) DO(tens##4, with) DO(tens##5, with)
#if CHAINS == 12
#define EACH_CHAIN(DO, with) SIX(DO, a, with) SIX(DO, b, with)
#else
#define EACH_CHAIN(DO, with) SIX(DO, a, with) SIX(DO, b, with) SIX(DO, c, with) SIX(DO, d, with)
#endif
#define DECLARE(chain, Type) Type chain = {0};
#define ADVANCE(chain, STEP)                                                                       \
    __asm__ volatile(STEP                                                                          \
                     : "+" VECTOR_REGISTER(chain), "=&" VECTOR_REGISTER(spare)                     \
                     : VECTOR_REGISTER(ones));
#define ADD_UP(chain, total) total += chain[0];

#define ARITHMETIC_KERNEL(name, ATTRIBUTES, Element, bytes, STEP)                                  \
    ATTRIBUTES static double name(long rounds)                                                     \
    {                                                                                              \
        typedef Element Vector __attribute__((vector_size(bytes)));                                \
        Vector spare, ones = (Vector){0} + 1;                                                      \
        EACH_CHAIN(DECLARE, Vector)                                                                \
        while (rounds-- > 0) {                                                                     \
            EACH_CHAIN(ADVANCE, STEP)                                                              \
        }                                                                                          \
        double total = 0;                                                                          \
        EACH_CHAIN(ADD_UP, total)                                                                  \
        return total;                                                                              \
    }

#define MEMORY_KERNELS(family, ATTRIBUTES, bytes)                                                  \
    typedef double family##_vector __attribute__((vector_size(bytes), may_alias));                 \
    ATTRIBUTES static void family##_triad(double *a, const double *b, const double *c,             \
                                          size_t count)                                            \
    {                                                                                              \
        for (size_t at = 0; at < count; at += 4 * (bytes) / 8) {                                   \
            UNROLLED                                                                               \
            for (int i = 0; i < 4; i++)                                                            \
                ((family##_vector *)(a + at))[i] = ((const family##_vector *)(b + at))[i] +        \
                                                   3 * ((const family##_vector *)(c + at))[i];     \
        }                                                                                          \
    }                                                                                              \
    ATTRIBUTES static void family##_read(const double *values, size_t count)                       \
    {                                                                                              \
        for (size_t at = 0; at < count; at += 8 * (bytes) / 8) {                                   \
            UNROLLED                                                                               \
            for (int i = 0; i < 8; i++)                                                            \
                __asm__ volatile(""                                                                \
                                 :                                                                 \
                                 : VECTOR_REGISTER(((const family##_vector *)(values + at))[i]));  \
        }                                                                                          \
    }

#define ADD_CHAIN(STEP)                                                                            \
    long add_chain(long rounds)                                                                    \
    {                                                                                              \
        long total = 0;                                                                            \
        while (rounds-- > 0)                                                                       \
            __asm__ volatile(".rept 64\n" STEP "\n.endr" : "+&r"(total) : "r"(1L));                \
        return total;                                                                              \
    }
