#include "support/observations.h"

Record *record_of_pair(double factor)
{
    g_auto(FakeLab) fake = fake_lab(1, 0.1, 0.1 * factor);
    fake.noise = 0.002;
    return fake_measure(&fake, JOB_EXPLAIN, 2);
}

static const char *name_in(const char *word)
{
    return g_str_has_prefix(word, "libc:") ? word + 5 : word;
}

static void set_image(char **image, const Record *record, int subject, const char *word)
{
    text_set(image,
             name_in(word) == word ? record_subject(record, subject)->name : "/lib/libc.so.6");
}

static int function_index(Record *record, Profile *profile, const char *word)
{
    FOR_EACH (const Function, known, profile->functions)
        if (g_str_equal(known->name, name_in(word)))
            return (int)known_index;
    Function *function = objects_add(profile->functions, &function_schema);
    text_set(&function->name, name_in(word));
    set_image(&function->image, record, profile->subject, word);
    function->address = 4096 * profile->functions->len;
    function->kind = g_str_equal(word, KERNEL_FUNCTION) ? CODE_KERNEL : CODE_NAMED;
    function->kind = g_str_equal(word, GENERATED_FUNCTION) ? CODE_GENERATED : function->kind;
    const Code *code = record_find(record, &code_schema, profile->subject, "");
    Routine *routine = objects_add(code->routines, &routine_schema);
    text_set(&routine->name, function->name);
    text_set(&routine->image, function->image);
    text_set(&routine->fingerprint, function->name);
    text_set(&routine->producer, "GNU C17 12.2.0 -g -O2");
    return (int)profile->functions->len - 1;
}

Profile *give_profile(Record *record, int subject, const char *stacks)
{
    Profile *profile = record_observe(record, &profile_schema, subject, "");
    record_observe(record, &code_schema, subject, "");
    profile->sees_kernel = true;
    profile->runs = 1;
    g_auto(GStrv) lines = g_strsplit(stacks, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *count = strrchr(*line, ' ');
        *count++ = '\0';
        g_auto(GStrv) words = g_strsplit(*line, ";", -1);
        int frame = NO_CALLER;
        for (char **word = words; *word; word++) {
            indexes_add(&profile->frame_callers, frame);
            indexes_add(&profile->frame_functions, function_index(record, profile, *word));
            indexes_add(&profile->frame_lines, 0);
            frame = (int)profile->frame_callers.count - 1;
        }
        for (long i = strtol(count, NULL, 10); i > 0; i--) {
            indexes_add(&profile->sample_frames, frame);
            indexes_add(&profile->sample_runs, 0);
            numbers_add(&profile->sample_times, 1e-4 * (double)profile->sample_times.count);
            numbers_add(&profile->sample_addresses, profile_function_of(profile, frame)->address);
        }
    }
    return profile;
}

Routine *routine_of(const Record *record, int subject, const char *name)
{
    Routine *routine =
        (Routine *)code_routine(record_find(record, &code_schema, subject, ""), name);
    g_assert(routine);
    return routine;
}

static CountedFunction *counted(const Record *record, Counts *counts, const char *word)
{
    CountedFunction *function =
        objects_find(counts->functions, offsetof(CountedFunction, name), name_in(word));
    if (function)
        return function;
    function = objects_add(counts->functions, &counted_function_schema);
    text_set(&function->name, name_in(word));
    set_image(&function->image, record, counts->subject, word);
    function->calls = 0;
    return function;
}

Counts *give_counts(Record *record, int subject, const char *paths)
{
    Counts *counts = record_observe(record, &counts_schema, subject, "");
    texts_add(counts->events, "Ir");
    g_auto(GStrv) lines = g_strsplit(paths, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, " ", 3);
        g_auto(GStrv) words = g_strsplit(parts[0], ";", -1);
        double calls = g_ascii_strtod(parts[1], NULL), own = g_ascii_strtod(parts[2], NULL);
        count_add(&counts->totals, 0, own);
        for (char **word = words; *word; word++) {
            CountedFunction *function = counted(record, counts, *word);
            count_add(&function->total, 0, own);
            count_add(&function->self, 0, word[1] ? 0 : own);
            if (word == words)
                continue;
            CountedCall *call = counted_call(counted(record, counts, word[-1]), function->name);
            count_add(&call->total, 0, own);
            call->calls += word[1] ? 0 : calls;
            function->calls += word[1] ? 0 : calls;
        }
    }
    return counts;
}
