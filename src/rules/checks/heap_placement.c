#include "rules/knobs/sensitivity.h"
#include "rules/knobs/suspicion.h"
#include "rules/rule.h"

#include <math.h>

static const char WHAT[] = "the heap's offset";

static void describe(Case *c, Finding *finding, const Sweep *sweep)
{
    text_printf(&finding->headline, "where malloc's blocks start changes the speed of %s by %s",
                case_name(c, c->subject).text, spell_ratio(exp(sweep_effect(sweep).estimate)).text);
    text_set(&finding->meaning,
             "any earlier allocation can change this result, with no change to the hot code");
    text_set(&finding->advice, "take the hot buffers from aligned_alloc(64, size), and keep "
                               "accesses from straddling 64 bytes");
}

static void check_subject(Case *c, int subject)
{
    double matters = worth_sweeping(c, subject, false);
    const Sweep *sweep = NULL;
    Finding *finding = matters > 0 ? check_sensitivity(c, (Arm){subject, "heap", 0, ""}, matters,
                                                       "moving the heap", &sweep)
                                   : NULL;
    show_placement(c, finding, sweep, G_MAXINT, WHAT);
    if (finding)
        describe(c, finding, sweep);
}

static void check_contrast(Case *c, const Contrast *contrast)
{
    if (c->record->job == JOB_LAYOUT)
        return;
    g_autoptr(Attribution) attribution = attribution_new(c, contrast);
    const char *names[SIDES];
    functions_of_gap(attribution, names);
    double matters = log(contrast->factor) / 2;
    const Sweep *slow = gap_may_be_stalls(attribution, c) && names[SLOW]
                            ? need_sweep(c, (Arm){contrast->slow, "heap", 0, ""}, matters)
                            : NULL;
    if (slow && !effect_is_present(sweep_effect(slow), matters)) {
        report_no_effect(c, sweep_effect(slow), matters, "moving the heap");
        return;
    }
    /* The two allocate differently, so equal shifts are not equal places; each gets its best. */
    const Sweep *fast = slow ? need_sweep(c, (Arm){contrast->fast, "heap", 0, ""}, matters) : NULL;
    if (!fast)
        return;
    const Arm arms[SIDES] = {{contrast->fast, "heap", fast->best, ""},
                             {contrast->slow, "heap", slow->best, ""}};
    Finding *finding = check_gap_goes(c, contrast, arms, "with each heap at its best offset");
    if (!finding)
        return;
    describe(c, finding, slow);
    text_set(&finding->function, names[SLOW]);
    show_placement(c, finding, slow, G_MAXINT, WHAT);
}

const Rule rule_heap_placement = {
    .name = "heap-placement",
    .rank = RANK_CAUSE,
    .is_suspect = true,
    .jobs = DIAGNOSING_JOBS | IN_JOB(JOB_LAYOUT),
    .summary = "Moving the heap alone changes the result",
    .help =
        "malloc aligns to 16 bytes, so where a buffer falls in a 64-byte cache line depends on "
        "everything that was allocated before it. An access that straddles two lines costs about "
        "double.\n"
        "benchwhy shifts the whole of glibc's heap in steps, large blocks included, with address "
        "randomisation off. Between two commands the cause is confirmed when the gap goes with "
        "each at its best offset. Blocks keep their distances from each other, so a clash between "
        "two buffers is not tested.\n"
        "Allocate the hot buffers with aligned_alloc or posix_memalign.",
    .on_subject = check_subject,
    .on_contrast = check_contrast,
};
