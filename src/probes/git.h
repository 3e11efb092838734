/* Reads a repository, and makes work trees of it elsewhere. It never writes to the user's own. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* The output's lines, or NULL with git's own message. */
GPtrArray *git_lines(const char *folder, GError **error, const char *first,
                     ...) G_GNUC_NULL_TERMINATED;
/* The first of them; "" if there are none. */
char *git_line(const char *folder, GError **error, const char *first, ...) G_GNUC_NULL_TERMINATED;

/* The hashes from GOOD to BAD along first parents, both included. */
GPtrArray *git_span(const char *folder, const char *good, const char *bad, GError **error);
/* Those that a merge brought in, from the commit that they forked from; empty for any other commit.
 */
GPtrArray *git_branch(const char *folder, const char *merge);

/* With its submodules, from the copies that the user has. */
bool git_check_out(const char *repository, const char *revision, const char *place, GError **error);
