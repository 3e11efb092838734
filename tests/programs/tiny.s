    .globl _start
_start:
    mov $30000000, %ecx
again:
    addq $1, ticks(%rip)
    dec %ecx
    jnz again
    mov $60, %eax
    xor %edi, %edi
    syscall
    .bss
ticks:
    .quad 0
