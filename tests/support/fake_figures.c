#include "support/fake_figures.h"

#include "base/random.h"

static void print_figures(FakeLab *fake, int subject, Run *run)
{
    double seconds = 0.001;
    for (const FakeFigure *figure = fake->scenario; figure->label; figure++) {
        double noise = figure->is_fixed ? 0 : fake->noise * random_normal(fake->random),
               ms = figure->ms[subject] * exp(noise);
        if (ms == 0)
            continue;
        text_append(&run->out.text, "%s: %.4f ms", figure->label, ms);
        if (figure->has_rate)
            text_append(&run->out.text, " %.4f MB/s", 1000 / ms);
        text_append(&run->out.text, "\n");
        seconds += ms / 1000;
    }
    run->metrics[METRIC_WALL] = run->metrics[METRIC_CPU] = run->metrics[METRIC_USER] = seconds;
}

FakeLab fake_lab_printing(guint32 seed, const FakeFigure *figures)
{
    FakeLab fake = fake_lab(seed, 0, 0);
    fake.noise = 0.002;
    fake.adjust = print_figures;
    fake.scenario = figures;
    return fake;
}

Record *record_of_figures(int commands, const FakeFigure *figures)
{
    g_auto(FakeLab) fake = fake_lab_printing(1, figures);
    return fake_measure(&fake, JOB_EXPLAIN, commands);
}
