/* Numbers as any locale writes them: 1,234.5 and 1.234,5 and 1'234.5 are the same number. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { DECIMAL_UNKNOWN, DECIMAL_POINT, DECIMAL_COMMA } Decimal;

typedef struct {
    double value;
    double resolution; /* the step of the last digit */
    size_t length;     /* in bytes */
    Decimal shows;     /* the decimal mark that this spelling proves, if any */
    char doubtful;     /* the mark in 622,250 or 3.188, which may also group digits; else 0 */
} Numeral;

/* Reads the finite number at the start of `text`. `decimal` settles a doubtful mark; when it is
 * unknown, a point is decimal and a comma groups. Versions such as 1.2.3 are not numbers. */
bool numeral_scan(const char *text, Decimal decimal, Numeral *numeral);

/* The same where the number stands alone, as in a cell, so that plain spaces may group it. */
bool numeral_scan_spaced(const char *text, Decimal decimal, Numeral *numeral);

/* A whole word from a tool that never groups digits, so that any mark is the decimal one. On
 * failure `numeral` is left alone. */
bool numeral_ungrouped(const char *word, Numeral *numeral);
