/* A commit's submodules, and where the user has their commits, wherever they have moved since. */
#pragma once

#include "model/object.h"
#include "probes/versions/git.h"

typedef struct {
    const Schema *schema;
    char *path, *revision;
    char *name, *url; /* from .gitmodules, or "" */
} Submodule;

/* Those in the index of a repository whose folder is the top of its work tree. */
GPtrArray *submodules_of(const Repository *repository, GError **error);

/* The user's copy that holds that commit, or NULL. `path` is only the first place to look. */
Repository *submodule_find(const Repository *top, const char *path, const char *revision);
/* Fails, with the command that would fetch it. `parent` is the repository that lists it. */
bool submodule_lacking(const Repository *top, const Repository *parent, const char *path,
                       const Submodule *submodule, GError **error);
