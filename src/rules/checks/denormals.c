#include "rules/blame/show.h"
#include "rules/compare.h"
#include "rules/knobs/suspicion.h"
#include "rules/knobs/trials.h"
#include "rules/rule.h"

#include <math.h>

static Arm flushing(int subject)
{
    return (Arm){subject, "flush-to-zero", 1, ""};
}

static bool uses_floats(Case *c, const char *function)
{
    const Loop *loop = function ? case_ask(c, &loop_schema, c->subject, function) : NULL;
    return loop && loop->uses_floats;
}

static void describe(Case *c, Finding *finding, const char *name)
{
    const Profile *profile = record_find(c->record, &profile_schema, c->subject, "");
    const Function *function =
        profile ? objects_find(profile->functions, offsetof(Function, name), name) : NULL;
    text_printf(&finding->headline,
                "%s computes with subnormal numbers, which this processor handles slowly",
                function_in_words(name).text);
    show_place(finding, profile, name, function ? function->file : "");
    text_set(&finding->meaning, "the result depends on the values in the data: those below about "
                                "1e-38 in a float, or 1e-308 in a double");
    text_set(&finding->advice,
             "use realistic data, or set the flush-to-zero mode if such tiny values may be lost");
}

static void check_contrast(Case *c, const Contrast *contrast)
{
    g_autoptr(Attribution) attribution = attribution_new(c, contrast);
    const char *names[SIDES];
    functions_of_gap(attribution, names);
    if (!gap_may_be_stalls(attribution, c) || !names[SLOW])
        return;
    if (!uses_floats(c, names[SLOW])) {
        if (case_ask(c, &loop_schema, c->subject, names[SLOW]))
            case_report(c, OUTCOME_RULED_OUT, "%s does no floating-point arithmetic",
                        function_in_words(names[SLOW]).text);
        return;
    }
    Finding *finding =
        check_gap_goes(c, contrast, (Arm[]){flushing(contrast->fast), flushing(contrast->slow)},
                       "with subnormals flushed to zero");
    if (finding)
        describe(c, finding, names[SLOW]);
}

static void check_subject(Case *c, int subject)
{
    if (report_has_contrast(c->report) || !case_ask(c, &profile_schema, subject, "") ||
        report_found(c->report, "dead-code") || report_found(c->report, "untimed-work"))
        return;
    const Function *hottest = need_hottest(c, subject);
    double factor = 0;
    Finding *finding = hottest && uses_floats(c, hottest->name)
                           ? check_knob_matters(c, flushing(subject), -log(1.15),
                                                "flushing subnormals to zero", &factor)
                           : NULL;
    if (finding)
        describe(c, finding, hottest->name);
}

const Rule rule_denormals = {
    .name = "denormals",
    .rank = RANK_CAUSE,
    .is_suspect = true,
    .jobs = DIAGNOSING_JOBS,
    .summary = "Subnormal numbers decide the result",
    .help =
        "Floating-point values very near zero lose their usual form, and many processors then take "
        "far longer over each operation. Decaying filters and uninitialised data produce them.\n"
        "When the hot function does floating-point arithmetic, benchwhy reruns it with such values "
        "treated as zero, in every thread. The cause is confirmed when the slowness goes.\n"
        "Use data like the real thing. If tiny values do not matter, set that mode yourself; "
        "linking with -ffast-math does so.",
    .on_subject = check_subject,
    .on_contrast = check_contrast,
};
