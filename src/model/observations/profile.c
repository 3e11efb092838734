#include "model/observations/profile.h"

#include "base/function_name.h"
#include "model/series.h"

static const char *const kind_names[] = {"named", "unnamed", "generated", "kernel", NULL};

static const Field function_fields[] = {
    FIELD(Function, name),
    CHOICE_FIELD(Function, kind, kind_names),
    FIELD(Function, image),
    FIELD(Function, host),
    FIELD(Function, file),
    FIELD(Function, address),
    {0},
};
const Schema function_schema = {"function", sizeof(Function), function_fields, NULL};

static const Field fields[] = {
    OBSERVATION_FIELDS(Profile),
    FIELD(Profile, sampler),
    FIELD(Profile, sees_kernel),
    FIELD(Profile, runs),
    FIELD(Profile, period),
    FIELD(Profile, cpu),
    FIELD(Profile, lost_samples),
    FIELD(Profile, loss_cause),
    FIELD(Profile, skipped_samples),
    FIELD(Profile, images),
    LIST_FIELD(Profile, functions, &function_schema),
    FIELD(Profile, frame_callers),
    FIELD(Profile, frame_functions),
    FIELD(Profile, frame_lines),
    FIELD(Profile, sample_frames),
    FIELD(Profile, sample_runs),
    FIELD(Profile, sample_times),
    FIELD(Profile, sample_addresses),
    LIST_FIELD(Profile, figures, &series_schema),
    {0},
};

static bool is_sound(const void *object)
{
    const Profile *profile = object;
    size_t frames = profile->frame_callers.count, samples = profile->sample_frames.count;
    for (size_t i = 0; i < frames; i++)
        if (profile->frame_callers.at[i] < NO_CALLER || profile->frame_callers.at[i] >= (int)i)
            return false;
    return profile->frame_functions.count == frames && profile->frame_lines.count == frames &&
           profile->sample_runs.count == samples && profile->sample_times.count == samples &&
           profile->sample_addresses.count == samples &&
           indexes_below(&profile->frame_functions, profile->functions->len) &&
           indexes_below(&profile->sample_frames, frames);
}

const Schema profile_schema = {"profile", sizeof(Profile), fields, is_sound};

const Function *profile_function_of(const Profile *profile, int frame)
{
    return profile->functions->pdata[profile->frame_functions.at[frame]];
}

const char *function_holder(const Function *function)
{
    return *function->host ? function->host : function->name;
}

bool function_is_system(const Function *function)
{
    return function->kind == CODE_KERNEL || image_is_system(function->image);
}
