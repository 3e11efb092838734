/* A Report as text. Each returns a new string that ends in a newline. */
#pragma once

#include "model/report.h"
#include "render/page.h"

char *render_text(const Report *report, Style style);
char *render_json(const Report *report);
