#include "stats/student.h"

#include <math.h>

/* The regularised incomplete beta function, by its continued fraction from the far end. */
static double incomplete_beta(double x, double a, double b)
{
    enum { TERMS = 200 };
    if (x <= 0 || x >= 1)
        return x >= 1;
    if (x > (a + 1) / (a + b + 2))
        return 1 - incomplete_beta(1 - x, b, a);
    double fraction = 1;
    for (int term = TERMS; term >= 1; term--) {
        double m = floor(term / 2.0);
        double above = term % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        fraction = 1 + x * above / ((a + term - 1) * (a + term)) / fraction;
    }
    return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x)) / (a * fraction);
}

double student_p(double t, double freedom)
{
    freedom = fmin(freedom, 1000);
    return incomplete_beta(freedom / (freedom + t * t), freedom / 2, 0.5);
}

double student_t(double p, double freedom)
{
    double low = -7, high = 21; /* logarithms */
    for (int i = 0; i < 24; i++) {
        double middle = (low + high) / 2;
        *(student_p(exp(middle), freedom) > p ? &low : &high) = middle;
    }
    return exp(high);
}
