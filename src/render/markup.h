/* Users' text as literal text in a table cell of each markup language. */
#pragma once

char *markdown_code(const char *text);
char *asciidoc_code(const char *text);
char *orgmode_code(const char *text);

/* The same in running text. */
char *markdown_text(const char *text);
