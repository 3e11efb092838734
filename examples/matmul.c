/* A sound benchmark: 2 n^3 floating-point operations run between the timers, in code that
 * OpenMP outlines. CLAIM multiplies the operation count that it reports. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef CLAIM
#define CLAIM 1
#endif
enum { MAX = 520 };
static double a[MAX][MAX], b[MAX][MAX], c[MAX][MAX];

__attribute__((noinline)) void multiply_row(int i, int n)
{
    for (int k = 0; k < n; k++)
        for (int j = 0; j < n; j++)
            c[i][j] += a[i][k] * b[k][j];
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) % (MAX + 1) : 480;
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            a[i][j] = i + j, b[i][j] = i - j, c[i][j] = 1;
    double start = omp_get_wtime();
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        multiply_row(i, n);
    double seconds = omp_get_wtime() - start;
    printf("%.4f ms %.2f GFLOP/s check=%g\n", seconds * 1e3, 2e-9 * CLAIM * n * n * n / seconds,
           c[7][9]);
}
