#include "probes/peak/kernels.h"

#ifdef __aarch64__
#define CHAINS 24
#define VECTOR_REGISTER "w"
#define ANY
#include "probes/peak/kernel_forms.h"

#define FUSED(lanes) "fmla %0." lanes ", %2." lanes ", %2." lanes
#define MIXED(lanes) FUSED(lanes) "\n fadd %1." lanes ", %2." lanes ", %2." lanes

ARITHMETIC_KERNEL(scalar_64, ANY, double, 16, "fmadd %d0, %d2, %d2, %d0")
ARITHMETIC_KERNEL(scalar_32, ANY, float, 16, "fmadd %s0, %s2, %s2, %s0")
ARITHMETIC_KERNEL(neon_64, ANY, double, 16, FUSED("2d"))
ARITHMETIC_KERNEL(neon_32, ANY, float, 16, FUSED("4s"))
ARITHMETIC_KERNEL(neon_mixed_64, ANY, double, 16, MIXED("2d"))
ARITHMETIC_KERNEL(neon_mixed_32, ANY, float, 16, MIXED("4s"))
MEMORY_KERNELS(neon, ANY, 16)
ADD_CHAIN("add %0, %0, %1")

static bool always(void)
{
    return true;
}

const ArithmeticKernel arithmetic_kernels[] = {
    {"scalar", 64, 1, MIX_FUSED, CHAINS, always, scalar_64},
    {"scalar", 32, 1, MIX_FUSED, CHAINS, always, scalar_32},
    {"neon", 64, 2, MIX_FUSED, CHAINS, always, neon_64},
    {"neon", 32, 4, MIX_FUSED, CHAINS, always, neon_32},
    {"neon", 64, 2, MIX_WITH_ADDS, CHAINS, always, neon_mixed_64},
    {"neon", 32, 4, MIX_WITH_ADDS, CHAINS, always, neon_mixed_32},
    {0},
};

const MemoryKernel memory_kernels[] = {{always, neon_triad, neon_read}, {0}};
#endif
