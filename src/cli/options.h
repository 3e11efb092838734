/* Options as tables: one row holds an option's type, default and help. */
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef enum {
    OPTION_FLAG,
    OPTION_TEXT,     /* takes one word for each in `values`, and may be repeated */
    OPTION_OPTIONAL, /* a flag, or --name=VALUE */
    OPTION_CHOICE,   /* one of `values`, which are between bars */
    OPTION_COUNT,    /* a whole number from 0 */
    OPTION_NUMBER,   /* from 0 */
} OptionType;

typedef struct {
    const char *name;
    char letter;
    OptionType type;
    const char *values;   /* as help shows them: "FILE", "VAR MIN MAX", "auto|perf|timer" */
    const char *fallback; /* or NULL */
    const char *help;
} Option;

typedef struct {
    const char *title;
    const Option *options; /* ends with {0} */
} OptionGroup;

typedef struct {
    GPtrArray *invocation; /* the whole command line */
    GPtrArray *operands;
    GPtrArray *options; /* const Option * */
    GHashTable *given;  /* name to texts */
} Arguments;

/* `words[0]` is the command's name. `groups` is NULL-terminated. */
Arguments *arguments_parse(const OptionGroup *const *groups, int count, char **words,
                           GError **error);
void arguments_free(Arguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arguments, arguments_free)

bool arguments_given(const Arguments *arguments, const char *name);
/* Every word given for the option, in order; never NULL. */
const GPtrArray *arguments_texts(const Arguments *arguments, const char *name);
/* The last one given, else the default, else NULL. */
const char *arguments_text(const Arguments *arguments, const char *name);
/* The same as a number; NaN in place of NULL. */
double arguments_number(const Arguments *arguments, const char *name);
