#pragma once

#include "base/error.h"
#include "render/page.h"

/* What standard output can show. */
Style terminal_style(void);
/* The columns of the terminal at that descriptor, at most 80. */
int terminal_width(int descriptor);

bool terminal_print(const char *text, GError **error);
/* "benchwhy: MESSAGE" on standard error. */
void terminal_complain(const char *message);
