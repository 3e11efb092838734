#include "probes/hot_code.h"

size_t samples_between(const Profile *profile, const Image *image, uint64_t from, uint64_t to)
{
    size_t count = 0;
    for (size_t i = 0; i < profile->sample_frames.count; i++) {
        double address = profile->sample_addresses.at[i];
        count += address >= (double)from && address < (double)to &&
                 g_str_equal(profile_function_of(profile, profile->sample_frames.at[i])->image,
                             image->path);
    }
    return count;
}

bool hot_code_find(Images *images, const Profile *profile, const char *name, HotCode *code,
                   GError **error)
{
    const Function *function =
        profile ? objects_find(profile->functions, offsetof(Function, name), name) : NULL;
    if (function && function->kind == CODE_GENERATED)
        return FAIL(error, "the hot code is generated at run time");
    Image *image = function && *function->image ? images_get(images, function->image) : NULL;
    const GPtrArray *parts = image ? image_function(image, function_holder(function)) : NULL;
    if (!parts)
        return FAIL(error, "the machine code of %s cannot be found", name);
    *code = (HotCode){image, parts->pdata[0]};
    size_t most = 0;
    FOR_EACH (const Symbol, part, parts) {
        size_t count = samples_between(profile, image, part->address, part->address + part->size);
        code->symbol = count > most ? part : code->symbol;
        most = MAX(most, count);
    }
    return true;
}
