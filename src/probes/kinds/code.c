#include "model/observations/code.h"
#include "base/function_name.h"
#include "binary/fingerprint.h"
#include "model/observations/profile.h"
#include "probes/workbench.h"

#include <inttypes.h>

static bool add_routine(Code *code, Image *image, const Function *function, bool inlined)
{
    const GPtrArray *parts =
        image ? image_function(image, inlined ? function->host : function->name) : NULL;
    if (!parts)
        return false;
    uint64_t fingerprint = inlined ? fingerprint_of_inlined(image, parts, function->name)
                                   : fingerprint_of(image, parts);
    const Symbol *largest = parts->pdata[0];
    FOR_EACH (const Symbol, part, parts)
        largest = part->size > largest->size ? part : largest;

    Routine *routine = objects_add(code->routines, &routine_schema);
    text_set(&routine->name, function->name);
    text_set(&routine->image, image->path);
    routine->inlined = inlined;
    if (fingerprint)
        text_printf(&routine->fingerprint, "%016" PRIx64, fingerprint);
    text_set(&routine->producer, debug_info_producer(image_debug_info(image), largest->address));
    g_autofree char *compilers = image_compilers(image);
    text_set(&routine->compiler, compilers);
    text_set(&routine->sanitizer, image_sanitizer(image));
    routine->looks_unoptimised = looks_unoptimised(image, largest);
    return true;
}

/* A function that only another subject was seen to run may still be in this one, never called. */
static void look_for(Code *code, Images *images, const Profile *own, const Function *function)
{
    if (function->kind != CODE_NAMED && !texts_contain(own->images, function->image))
        return;
    for (int inlined = 0; inlined <= (*function->host != '\0'); inlined++)
        FOR_EACH (const char, path, own->images)
            if (image_is_system(path) == function_is_system(function) &&
                add_routine(code, images_get(images, path), function, inlined))
                return;
}

static bool observe(Lab *lab, Record *record, int subject, const char *key,
                    double seconds G_GNUC_UNUSED, GError **error)
{
    Images *images = workbench_of(lab)->images;
    const Profile *own = record_find(record, &profile_schema, subject, "");
    if (!own)
        return FAIL(error, "there is no profile to say which code is hot");
    Code *code = record_observe(record, &code_schema, subject, key);
    for (int inlined = 0; inlined <= 1; inlined++)
        FOR_EACH (const Function, function, own->functions)
            if (*function->image && (*function->host != '\0') == inlined &&
                !code_routine(code, function->name))
                add_routine(code, images_get(images, function->image), function, inlined);

    for (int id = 0; id < record_subject_count(record); id++) {
        const Profile *other = id == subject ? NULL : record_find(record, &profile_schema, id, "");
        for (guint i = 0; other && i < other->functions->len; i++) {
            const Function *function = other->functions->pdata[i];
            if (!code_routine(code, function->name))
                look_for(code, images, own, function);
        }
    }
    return true;
}

static double cost(const Record *record G_GNUC_UNUSED, int subject G_GNUC_UNUSED,
                   const char *key G_GNUC_UNUSED)
{
    return 0.1;
}

const Probe probe_code = {&code_schema, "reading machine code", true, cost, observe};
