#pragma once

#include "model/evidence.h"
#include "render/page.h"

/* Continues the current line, and indents the following ones. */
void put_evidence(Page *page, int indent, const Evidence *evidence);
