/* A Lab whose runs take made-up times on a made-up clock. */
#pragma once

#include "inquiry/measure.h"
#include "support/test.h"

typedef struct FakeLab FakeLab;

struct FakeLab {
    Lab lab;
    double clock;
    GRand *random;
    double seconds[8]; /* of each subject's typical run */
    double noise;      /* the standard deviation of a time's logarithm */
    bool flips;        /* the machine is half as fast every other second */
    int runs;          /* so far */
    Indexes order;     /* of the subjects run */
    const Arm *arm;    /* during a run of an experiment */
    void (*adjust)(FakeLab *fake, int subject, Run *run); /* optional */
    const void *scenario;                                 /* for `adjust` and for fake probes */
};

FakeLab fake_lab(guint32 seed, double base_seconds, double other_seconds);
void fake_lab_clear(FakeLab *fake);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FakeLab, fake_lab_clear)

/* A paired record with that many subjects and no runs. */
Record *record_of_commands(Job job, int count) NEVER_NULL;
Plan usual_plan(guint32 seed);
/* Times that many subjects by the usual plan. */
Record *fake_measure(FakeLab *fake, Job job, int count) NEVER_NULL;
