/* x86-64 functions with each thing that moving them must mend, or refuse. */
.macro function name
    .globl \name
    .type \name, @function
\name:
.endm

    .text
function reads_and_calls
    mov value(%rip), %eax
    call too_small
    ret
function too_small
    ret
function leaves_by_short_jump
    add $1000, %eax
    .byte 0xeb, too_small - . - 1
function runs_on
    add $1000, %eax
function switches
    lea table(%rip), %rdx
    movslq (%rdx,%rdi,4), %rax
    add %rdx, %rax
    jmp *%rax
1:  ret
2:  ret
function holds_data
    .byte 0x06, 0x06, 0x06, 0x06, 0x06
function main
    xor %eax, %eax
    ret

    .section .rodata
table:
    .long 1b - table, 2b - table, 0x7fffffff
value:
    .long 7
    .section .note.GNU-stack, "", @progbits
