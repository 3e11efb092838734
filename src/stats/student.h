/* Student's t distribution. */
#pragma once

/* The chance of a value further from 0 than `t`. */
double student_p(double t, double freedom);
/* The t for which that chance is `p`. */
double student_t(double p, double freedom);
