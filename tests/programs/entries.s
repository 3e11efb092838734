/* x86-64 functions with each kind of start that counting their calls must keep, or refuse. main
 * calls those that can be counted, and exits with 0 only if each gave the right result. */
.macro function name
    .globl \name
    .type \name, @function
\name:
.endm
.macro expect name, argument, result
    mov $\argument, %edi
    call \name
    cmp $\result, %eax
    jne wrong
.endm

    .text
function reads
    mov value(%rip), %eax
    ret
function branches
    test %edi, %edi
    je 1f
    mov $1, %eax
    ret
1:  mov $2, %eax
    ret
function hands_on
    inc %edi
    dec %edi
    jmp branches
function calls_at_once
    push %rax
    call reads
    pop %rdx
    ret
function loops_from_entry
    sub $1000, %edi
    jns loops_from_entry
    ret
function is_jumped_into
    mov %edi, %eax
2:  add $1000, %eax
    ret
function jumps_in
    mov $1000, %eax
    jmp 2b
function too_small
    ret
function main
    push %rax
    expect reads, 0, 7
    expect branches, 0, 2
    expect branches, 5, 1
    expect hands_on, 0, 2
    xor %eax, %eax
    pop %rdx
    ret
wrong:
    mov $1, %eax
    pop %rdx
    ret

    .section .rodata
value:
    .long 7
    .section .note.GNU-stack, "", @progbits
