#include "probes/knob.h"

#include "inquiry/enter.h"
#include "preload/knobs.h"

#include <unistd.h>

#define ROW(name) extern const Knob knob_##name;
#include "knob_table.h"
#undef ROW

static const Knob *knob_named(const char *name)
{
    static const Knob none = {.name = ""};
    static const Knob *const knobs[] = {
#define ROW(name) &knob_##name,
#include "knob_table.h"
#undef ROW
    };
    for (size_t i = 0; i < G_N_ELEMENTS(knobs); i++)
        if (g_str_equal(knobs[i]->name, name))
            return knobs[i];
    g_assert(!*name);
    return &none;
}

Turning turning_new(void)
{
    GPtrArray *variables = texts_new();
    return (Turning){{.variables = variables}, variables, NULL};
}

void turning_extend_variable(Turning *turning, const char *name, const char *joint,
                             const char *value)
{
    const char *old = g_getenv(name);
    texts_add(turning->variables, "%s=%s%s%s", name, old ? old : "", old ? joint : "", value);
}

void turning_clear(Turning *turning)
{
    g_ptr_array_unref(turning->variables);
    g_free(turning->executable);
}

bool knob_turn(Workbench *bench, const Record *record, const Arm *arm, Turning *turning,
               GError **error)
{
    const Knob *knob = knob_named(arm->knob);
    return !knob->turn || knob->turn(bench, record, arm, turning, error);
}

bool knob_run(Lab *lab, const Record *record, const Arm *arm, Run *run, GError **error)
{
    Workbench *bench = workbench_of(lab);
    const Knob *knob = knob_named(arm->knob);
    g_auto(Turning) turning = turning_new();
    g_autofree char *done = workbench_scratch_path(bench, "turned", error);
    if (!done || !knob_turn(bench, record, arm, &turning, error))
        return false;
    unlink(done);
    texts_add(turning.variables, DONE_VARIABLE "=%s", done);
    turning.twist.timeout = 5 + 100 * record_typical(record, arm->subject, "wall");
    if (!workbench_run(bench, arm->subject, &turning.twist, run, error))
        return false;
    if (!run_ended_as_usual(record, arm->subject, run))
        return FAIL(error, "in the %s experiment the command %s", arm->knob, run_ending(run).text);
    if (turning.twist.preloads && knob->if_not_turned && access(done, F_OK) != 0)
        return FAIL(error, "%s", knob->if_not_turned);
    return knob->changes_output || output_is_usual(record, arm->subject, run) ||
           FAIL(error, "in the %s experiment the command printed something else", arm->knob);
}

Indexes knob_values(const char *name)
{
    const Knob *knob = knob_named(name);
    Indexes values = {0};
    for (int value; knob->value && (value = knob->value((int)values.count)) >= 0;)
        indexes_add(&values, value);
    return values;
}

int spread_evenly(int nth, int count)
{
    int value = 0;
    for (int step = count / 2; step > 0; step /= 2, nth /= 2)
        value += nth % 2 * step;
    return value;
}

int page_offset(int nth)
{
    return nth < 32 ? nth * (256 + 16) % 4096 : -1;
}
