/* Names the addresses of call stacks, and files them in a Profile. */
#pragma once

#include "binary/address_space.h"
#include "model/observations/profile.h"

typedef struct ProfileBuilder ProfileBuilder;

ProfileBuilder *profile_builder_new(Profile *profile);
void profile_builder_free(ProfileBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProfileBuilder, profile_builder_free)

/* `places` is an array of Place, innermost first. The sample joins the profile's current run. */
void profile_builder_add(ProfileBuilder *builder, const GArray *places, bool in_kernel,
                         double time);
void profile_builder_note_image(ProfileBuilder *builder, const char *path);
