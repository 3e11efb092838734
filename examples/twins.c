/* Ten copies of one loop in one program, eight bytes further into a line each. Run one by number.
 */
#include <stdlib.h>

volatile unsigned long ticks;

#define TWIN(n, pad)                                                                               \
    __attribute__((noipa, aligned(64), patchable_function_entry(pad, pad))) void twin##n(void)     \
    {                                                                                              \
        for (unsigned left = 80000000; left; left--)                                               \
            ticks += 1;                                                                            \
    }
TWIN(0, 0)
TWIN(1, 8)
TWIN(2, 16)
TWIN(3, 24)
TWIN(4, 32)
TWIN(5, 40)
TWIN(6, 48)
TWIN(7, 56)
TWIN(8, 64)
TWIN(9, 72)

int main(int argc, char **argv)
{
    void (*twins[])(void) = {twin0, twin1, twin2, twin3, twin4, twin5, twin6, twin7, twin8, twin9};
    twins[argc > 1 ? (unsigned)atoi(argv[1]) % 10 : 0]();
}
