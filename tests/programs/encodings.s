/* Machine code as plain numbers, which any processor's assembler takes. It is never run. */
    .text
    .balign 4
    .globl arm_addresses
    .type arm_addresses, %function
arm_addresses:
    .long 0xb0000001, 0x91004021 /* adrp x1, 4096; add x1, x1, 16 */
    .long 0xd0000001, 0x91008021 /* adrp x1, 8192; add x1, x1, 32 */
    .long 0x91004042, 0x91008042 /* add x2, x2, 16; add x2, x2, 32 */
    .size arm_addresses, . - arm_addresses
    .section .note.GNU-stack, "", %progbits
