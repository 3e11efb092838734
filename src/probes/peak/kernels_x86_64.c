#include "probes/peak/kernels.h"

#ifdef __x86_64__
#define CHAINS 12
#define VECTOR_REGISTER "x"
#define ANY
#include "probes/peak/kernel_forms.h"
#define AVX2 __attribute__((target("avx2,fma")))
#define AVX512 __attribute__((target("avx512f")))

#define APART(type) "movaps %2, %1; mul" type " %2, %1; add" type " %1, %0"
#define FUSED(type) "vfmadd231" type " %2, %2, %0"
#define MIXED(type) FUSED(type) "; vadd" type " %2, %2, %1"

ARITHMETIC_KERNEL(plain_64, ANY, double, 16, APART("sd"))
ARITHMETIC_KERNEL(plain_32, ANY, float, 16, APART("ss"))
ARITHMETIC_KERNEL(scalar_64, AVX2, double, 16, FUSED("sd"))
ARITHMETIC_KERNEL(scalar_32, AVX2, float, 16, FUSED("ss"))
ARITHMETIC_KERNEL(sse2_64, ANY, double, 16, APART("pd"))
ARITHMETIC_KERNEL(sse2_32, ANY, float, 16, APART("ps"))
ARITHMETIC_KERNEL(avx2_64, AVX2, double, 32, FUSED("pd"))
ARITHMETIC_KERNEL(avx2_32, AVX2, float, 32, FUSED("ps"))
ARITHMETIC_KERNEL(avx2_mixed_64, AVX2, double, 32, MIXED("pd"))
ARITHMETIC_KERNEL(avx2_mixed_32, AVX2, float, 32, MIXED("ps"))
ARITHMETIC_KERNEL(avx512_64, AVX512, double, 64, FUSED("pd"))
ARITHMETIC_KERNEL(avx512_32, AVX512, float, 64, FUSED("ps"))
ARITHMETIC_KERNEL(avx512_mixed_64, AVX512, double, 64, MIXED("pd"))
ARITHMETIC_KERNEL(avx512_mixed_32, AVX512, float, 64, MIXED("ps"))
MEMORY_KERNELS(sse2, ANY, 16)
MEMORY_KERNELS(avx2, AVX2, 32)
MEMORY_KERNELS(avx512, AVX512, 64)
/* From a register: some cores fold the adding of a constant away. */
ADD_CHAIN("add %1, %0")

static bool always(void)
{
    return true;
}

static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

static bool lacks_avx2(void)
{
    return !has_avx2();
}

static bool has_avx512(void)
{
    return __builtin_cpu_supports("avx512f");
}

const ArithmeticKernel arithmetic_kernels[] = {
    {"scalar", 64, 1, MIX_FUSED, CHAINS, lacks_avx2, plain_64},
    {"scalar", 32, 1, MIX_FUSED, CHAINS, lacks_avx2, plain_32},
    {"scalar", 64, 1, MIX_FUSED, CHAINS, has_avx2, scalar_64},
    {"scalar", 32, 1, MIX_FUSED, CHAINS, has_avx2, scalar_32},
    {"sse2", 64, 2, MIX_FUSED, CHAINS, always, sse2_64},
    {"sse2", 32, 4, MIX_FUSED, CHAINS, always, sse2_32},
    {"avx2", 64, 4, MIX_FUSED, CHAINS, has_avx2, avx2_64},
    {"avx2", 32, 8, MIX_FUSED, CHAINS, has_avx2, avx2_32},
    {"avx2", 64, 4, MIX_WITH_ADDS, CHAINS, has_avx2, avx2_mixed_64},
    {"avx2", 32, 8, MIX_WITH_ADDS, CHAINS, has_avx2, avx2_mixed_32},
    {"avx512", 64, 8, MIX_FUSED, CHAINS, has_avx512, avx512_64},
    {"avx512", 32, 16, MIX_FUSED, CHAINS, has_avx512, avx512_32},
    {"avx512", 64, 8, MIX_WITH_ADDS, CHAINS, has_avx512, avx512_mixed_64},
    {"avx512", 32, 16, MIX_WITH_ADDS, CHAINS, has_avx512, avx512_mixed_32},
    {0},
};

const MemoryKernel memory_kernels[] = {{always, sse2_triad, sse2_read},
                                       {has_avx2, avx2_triad, avx2_read},
                                       {has_avx512, avx512_triad, avx512_read},
                                       {0}};
#endif
