/* Loops that do as much of one thing as a core can. One file for each architecture defines them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { MIX_FUSED, MIX_WITH_ADDS } Mix;

typedef struct {
    const char *family; /* "scalar", "sse2", "avx2", "avx512" or "neon" */
    int bits, lanes;
    Mix mix;
    int chains; /* of multiply-adds, each of which adds 1 to every lane in every round */
    bool (*is_supported)(void);
    double (*run)(long rounds); /* gives the sum of the chains' first lanes */
} ArithmeticKernel;

typedef struct {
    bool (*is_supported)(void);
    /* a = b + 3c, over `count` doubles, which is a multiple of 64; all are aligned to 64 bytes. */
    void (*triad)(double *a, const double *b, const double *c, size_t count);
    void (*read)(const double *values, size_t count);
} MemoryKernel;

/* Each is narrowest first, and ends with {0}. */
extern const ArithmeticKernel arithmetic_kernels[];
extern const MemoryKernel memory_kernels[];

enum { ADDS_IN_A_ROUND = 64 };
/* A chain of adds, each of which waits one cycle for the last. It gives their number. */
long add_chain(long rounds);

static inline double kernel_flops(const ArithmeticKernel *kernel)
{
    return kernel->chains * kernel->lanes * (kernel->mix == MIX_WITH_ADDS ? 3 : 2);
}
