/* From a profile back to the machine code that it sampled. */
#pragma once

#include "binary/image.h"
#include "model/observations/profile.h"
#include "model/record.h"

typedef struct {
    Image *image;
    const Symbol *symbol; /* of the function's clones, the one with most samples */
} HotCode;

bool hot_code_find(Images *images, const Profile *profile, const char *function, HotCode *code,
                   GError **error);

/* How many of the profile's samples lie in [from, to) of that image. */
size_t samples_between(const Profile *profile, const Image *image, uint64_t from, uint64_t to);
/* The subject's plain profile if it has that function, else that of its timers; or NULL. */
const Profile *profile_with(const Record *record, int subject, const char *name);
