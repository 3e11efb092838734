#include "model/proof.h"

#include <math.h>

const char *const basis_names[] = {"experiment", "count", "observation", "model", NULL};

Proof proof_of(Basis basis, double explained)
{
    double share = isnan(explained) ? NAN : CLAMP(explained, 0, 1);
    return (Proof){basis, {share, share, share}};
}
