/* What a compiler wrote about itself in the debug information. */
#pragma once

#include "base/text.h"

typedef struct {
    char *compiler;     /* with its version */
    GPtrArray *options; /* those that can change the code; a later -O replaces an earlier one */
    bool lists_options;
} Producer;

Producer producer_parse(const char *text);
void producer_clear(Producer *producer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Producer, producer_clear)

/* The option that turned optimisation off, or NULL. */
const char *producer_unoptimised(const Producer *producer);
/* The options that `other` lacks, between spaces. */
char *producer_options_beyond(const Producer *producer, const Producer *other);
