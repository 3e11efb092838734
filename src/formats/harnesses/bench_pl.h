/* What the tables and the JSON of Perl's Porting/bench.pl have in common. */
#pragma once

#include "formats/reading.h"
#include "model/observations/tally.h"

/* Added, with the build's subject, if it is new. NULL past the limit on their number. */
Tally *bench_pl_tally(Reading *reading, const char *test, const char *build);

/* Gives each build's subject its rows: the file's average, else their mean over the tests. */
void bench_pl_finish(Reading *reading);
