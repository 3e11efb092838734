#pragma once

#include "preload/spool.h"

#include <stddef.h>
#include <ucontext.h>

static inline SpoolSample sample_of_context(const ucontext_t *context)
{
    SpoolSample sample = {0};
    const mcontext_t *machine = &context->uc_mcontext;
#if defined(__x86_64__)
    static const int by_dwarf_number[] = {REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI,
                                          REG_RBP, REG_RSP, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                          REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
    for (size_t i = 0; i < sizeof by_dwarf_number / sizeof *by_dwarf_number; i++)
        sample.registers[i] = (uint64_t)machine->gregs[by_dwarf_number[i]];
    sample.pc = (uint64_t)machine->gregs[REG_RIP];
    sample.sp = (uint64_t)machine->gregs[REG_RSP];
#elif defined(__aarch64__)
    for (size_t i = 0; i < 31; i++)
        sample.registers[i] = machine->regs[i];
    sample.pc = machine->pc;
    sample.sp = sample.registers[31] = machine->sp;
#else
#error "benchwhy runs on x86-64 and Arm64"
#endif
    return sample;
}
