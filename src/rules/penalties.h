/* About how many cycles each event costs on a current processor. Overlap can hide most of it. */
#pragma once

enum { PENALTY_BRANCH = 15, PENALTY_FIRST_CACHE = 10, PENALTY_LAST_CACHE = 100 };
