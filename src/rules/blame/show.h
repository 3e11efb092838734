/* Puts a Blame into a Finding. */
#pragma once

#include "rules/blame/blame.h"

/* Sets the function, its file and its busiest line, and a detail that gives them. */
void show_place(Finding *finding, const Profile *profile, const char *function, const char *file);

/* The place, the share, the path of calls and the differential profile. */
void show_blame(Finding *finding, const Attribution *attribution, const Blame *blame);

/* The functions whose own cost changed most. */
void show_largest_changes(GPtrArray *evidence, const Attribution *attribution,
                          const CostGraph *graph);

/* A function's name, short enough for a sentence. */
Phrase function_in_words(const char *name);

/* "lookup calls digest 6.0 million times, up from 64", for a Blame that has `called`. */
char *calls_in_words(const Blame *blame);
