#include "rules/rule.h"
#include "rules/show/blame.h"

#include <math.h>

static void check(Case *c, const Contrast *contrast)
{
    g_autoptr(Attribution) attribution = attribution_new(&c->asker, contrast);
    const double *elapsed = attribution->elapsed, *cpu = attribution->cpu;
    /* Below one core it is waiting, not a loss of parallelism. */
    double cores[SIDES] = {cpu[FAST] / elapsed[FAST], fmax(1, cpu[SLOW] / elapsed[SLOW])};
    double share = log(cores[FAST] / cores[SLOW]) / contrast->gap.estimate;
    if (!(cores[FAST] > 1.2))
        return;
    if (share < 0.3) {
        case_exclude(c, share, "the slower keeps %.1f cores busy, and the faster %.1f", cores[SLOW],
                     cores[FAST]);
        return;
    }
    Side other = contrast->other;
    Finding *finding = case_support(
        c, proof_of(BASIS_OBSERVATION, share), "%s keeps %.1f cores busy, where %s keeps %.1f",
        case_side(c, contrast, other).text, cpu[other] / elapsed[other],
        case_side(c, contrast, !other).text, cpu[!other] / elapsed[!other]);
    text_printf(&finding->detail, "it takes %s the processor time",
                spell_ratio(cpu[other] / cpu[!other]).text);
    finding_set_figure(finding, "share", fmin(1, share));
    text_set(&finding->meaning, "the gap depends on how many cores are free; whether the slower "
                                "one has fewer threads, or threads that wait, is not known");
}

const Rule rule_parallelism = {
    .name = "parallelism",
    .rank = RANK_SYMPTOM,
    .aims = AIM_CAUSE,
    .summary = "The same work runs on more or fewer cores",
    .help =
        "Processor time over elapsed time is the number of cores that a command keeps busy. The "
        "rule fires when the faster side keeps more than one busy, and the change in that number "
        "accounts for three tenths of the gap.\n"
        "The slower side may have fewer threads, or threads that wait for each other.",
    .on_contrast = check,
};
