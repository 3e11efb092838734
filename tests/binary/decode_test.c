/* Both decoders run on either processor: the image only tells them which numbers are addresses. */
#include "binary/instruction.h"
#include "support/built.h"

enum { HERE = 0x10000 };

#define X86(image, bytes) decoded(decode_x86_64, image, bytes, sizeof(bytes) - 1)
#define ARM(image, word) decoded(decode_arm64, image, &(uint32_t){word}, 4)

static Instruction decoded(Decode *decode, const Image *image, const void *bytes, size_t size)
{
    Instruction instruction;
    g_assert_true(decode(image, bytes, size, HERE, &instruction));
    g_assert_cmpuint(instruction.length, ==, size);
    return instruction;
}

static void assert_flow(Instruction instruction, Flow flow, uint64_t target)
{
    g_assert_cmpint(instruction.flow, ==, flow);
    g_assert_cmphex(instruction.target, ==, target);
}

static void assert_flops(Instruction instruction, unsigned flops, unsigned bits, unsigned lanes)
{
    g_assert_cmpuint(instruction.flops, ==, flops);
    g_assert_cmpuint(instruction.float_bits, ==, bits);
    g_assert_cmpuint(instruction.lanes, ==, lanes);
}

TEST(x86_control_flow_and_arithmetic)
{
    g_autoptr(Image) image = image_open("/proc/self/exe", NULL);
    assert_flow(X86(image, "\xe8\x10\x00\x00\x00"), FLOW_CALL, HERE + 5 + 16);
    assert_flow(X86(image, "\xeb\xfe"), FLOW_JUMP, HERE);
    assert_flow(X86(image, "\x75\xf0"), FLOW_BRANCH, HERE + 2 - 16);
    assert_flow(X86(image, "\xff\xe0"), FLOW_JUMP, 0);
    assert_flow(X86(image, "\xc3"), FLOW_RETURN, 0);
    assert_flow(X86(image, "\x0f\x1f\x40\x00"), FLOW_PADDING, 0);
    assert_flops(X86(image, "\xf2\x0f\x58\xc1"), 1, 64, 1);           /* addsd */
    assert_flops(X86(image, "\xc4\xe2\xf5\xb8\xc2"), 8, 64, 4);       /* vfmadd231pd on ymm */
    assert_flops(X86(image, "\x62\xf1\x74\x48\x58\xc2"), 16, 32, 16); /* vaddps on zmm */
    assert_flops(X86(image, "\x83\xc0\x01"), 0, 0, 0);                /* add */
    Instruction none;
    g_assert_false(decode_x86_64(image, (const uint8_t *)"\x06", 1, HERE, &none));
    g_assert_false(decode_x86_64(image, (const uint8_t *)"\xe8\x10", 2, HERE, &none));
}

TEST(x86_operands)
{
    g_autoptr(Image) image = image_open("/proc/self/exe", NULL);
    Instruction load = X86(image, "\x48\x8b\x44\x24\x08"),
                store = X86(image, "\x48\x89\x44\x24\x08");
    g_assert_true(load.uses_frame && load.is_move && load.loads_from && !load.stores_to);
    g_assert_cmphex(load.loads_from, ==, store.stores_to);
    g_assert_cmpuint(load.memory_bytes, ==, 8);

    static const char lea[] = "\x48\x8d\x05\x10\x00\x00\x00";
    Instruction near = X86(image, lea), far = X86(image, "\x48\x8d\x05\x00\x10\x00\x00");
    g_assert_cmphex(near.reference, ==, HERE + 7 + 16);
    g_assert_true(near.distance_offset == 3 && near.distance_size == 4);
    g_assert_cmphex(near.shape, ==, far.shape);
    g_autofree char *text = disassemble_x86_64((const uint8_t *)lea, &near, false);
    g_assert_cmpstr(text, ==, "lea *, %rax");

    Instruction add = X86(image, "\x83\xc0\x01"), other_register = X86(image, "\x83\xc1\x01");
    g_assert_true(add.operation == other_register.operation && add.shape != other_register.shape);
    g_assert_cmphex(add.operation, !=, X86(image, "\x83\xc0\x02").operation);
}

TEST(arm_control_flow_and_arithmetic)
{
    g_autoptr(Image) image = image_open("/proc/self/exe", NULL);
    assert_flow(ARM(image, 0x94000010), FLOW_CALL, HERE + 64);        /* bl */
    assert_flow(ARM(image, 0x17fffffe), FLOW_JUMP, HERE - 8);         /* b */
    assert_flow(ARM(image, 0x54000081), FLOW_BRANCH, HERE + 16);      /* b.ne */
    assert_flow(ARM(image, 0xb4ffffe1), FLOW_BRANCH, HERE - 4);       /* cbz */
    assert_flow(ARM(image, 0x37180102), FLOW_BRANCH, HERE + 32);      /* tbnz */
    assert_flow(ARM(image, 0xd63f0060), FLOW_CALL, 0);                /* blr */
    assert_flow(ARM(image, 0xd61f0200), FLOW_JUMP, 0);                /* br */
    assert_flow(ARM(image, 0xd65f03c0), FLOW_RETURN, 0);              /* ret */
    assert_flow(ARM(image, 0xd65f0bff), FLOW_RETURN, 0);              /* retaa */
    assert_flow(ARM(image, 0xd503201f), FLOW_PADDING, 0);             /* nop */
    g_assert_cmphex(ARM(image, 0x580000c0).reference, ==, HERE + 24); /* ldr, literal */
    g_assert_true(ARM(image, 0xf94007e0).uses_frame);                 /* ldr x0, [sp, 8] */
    assert_flops(ARM(image, 0x1e622820), 1, 64, 1);                   /* fadd d0 */
    assert_flops(ARM(image, 0x1f020c20), 2, 32, 1);                   /* fmadd s0 */
    assert_flops(ARM(image, 0x4e62cc20), 4, 64, 2);                   /* fmla v0.2d */
    assert_flops(ARM(image, 0x6e22dc20), 4, 32, 4);                   /* fmul v0.4s */
}

TEST(arm_addresses_are_set_aside_but_constants_are_not)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "encodings.s", "-shared -nostdlib");
    uint64_t start = symbol_named(image, "arm_addresses")->address;
    Instruction all[6];
    for (uint64_t i = 0; i < G_N_ELEMENTS(all); i++)
        g_assert_true(
            decode_arm64(image, image_bytes(image, start + 4 * i, 4), 4, start + 4 * i, &all[i]));
    g_assert_cmphex(all[0].shape, ==, all[2].shape);
    g_assert_cmphex(all[1].shape, ==, all[3].shape);
    g_assert_cmphex(all[4].shape, !=, all[5].shape);
}

TEST(calls_are_named_through_the_linkers_stubs)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(Image) image = image_built(shell, "specimen.c", "-O2");
    g_autoptr(GArray) all = instructions_of(image, symbol_named(image, "caller"));
    g_autoptr(GPtrArray) callees = texts_new();
    for (guint i = 0; i < all->len; i++) {
        const Instruction *at = &g_array_index(all, Instruction, i);
        const char *callee = at->flow == FLOW_CALL ? instruction_callee(image, at) : NULL;
        if (callee)
            texts_add(callees, "%s", callee);
    }
    g_assert_true(texts_contain(callees, "host"));
    /* An Arm64 stub builds its slot's address over two instructions, which is not followed. */
    if (image_header(image)->e_machine == EM_X86_64)
        g_assert_true(texts_contain(callees, "puts"));
}
