/* One side of an experiment: a subject, with one knob turned. */
#pragma once

#include "base/text.h"

/* In place of a value: each pair takes the knob's next value, on both sides. */
enum { EVERY_VALUE = -1 };

typedef struct {
    int subject;
    const char *knob; /* "" leaves the subject as it is */
    int value;
    const char *argument; /* such as the function to move, or "" */
} Arm;

/* An experiment, which is also the key of its observation. */
typedef struct {
    const char *base_metric, *other_metric;
    Arm base, other; /* a sweep has only the first */
    GStrv parts;     /* owns the texts, after design_from_key */
} Design;

static inline Arm as_it_is(int subject)
{
    return (Arm){subject, "", 0, ""};
}

char *design_to_key(const Design *design);
Design design_from_key(const char *key);
void design_clear(Design *design);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Design, design_clear)
