// Hot code with a jump table, and with THROWS an exception that passes through it.
#include <cstdio>
#include <stdexcept>

__attribute__((noinline)) unsigned rare(unsigned x)
{
#ifdef THROWS
    if (x != 42)
        throw std::runtime_error("rare");
#endif
    return x + 1;
}

__attribute__((noinline)) unsigned interpret(unsigned x, int steps)
{
    for (int i = 0; i < steps; i++) {
        switch (i % 7) {
        case 0:
            x *= 3;
            break;
        case 1:
            x += i;
            break;
        case 2:
            x ^= x >> 7;
            break;
        case 3:
            x -= 11;
            break;
        case 4:
            x = x << 3 | x >> 29;
            break;
        case 5:
            x = ~x;
            break;
        case 6:
            x = i == steps - 2 ? rare(x) : x + 5;
            break;
        }
    }
    return x;
}

int main(int argc, char **)
{
    try {
        std::printf("%u\n", interpret(argc, 7 * 1000000 + argc));
    } catch (const std::exception &error) {
        std::puts(error.what());
    }
}
