/* A rate near the machine's peak. Link with -lopenblas. */
#include "clock.h"
#include <cblas.h>
#include <stdio.h>

enum { N = 1200 };
static double a[N * N], b[N * N], c[N * N];

int main(void)
{
    for (int i = 0; i < N * N; i++)
        a[i] = b[i] = c[i] = i % 7;
    double start = now_ms();
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, N, N, N, 1, a, N, b, N, 0, c, N);
    double ms = now_ms() - start;
    printf("%.3f ms %.2f GFLOP/s\n", ms, 2e-6 * N * N * N / ms);
}
