/* Decimal numbers as programs, spreadsheets and people write them, whatever the locale. */
#pragma once

#include "maps/text/error.h"
#include "maps/text/span.h"

/* Reads the whole of `text`, correctly rounded: an optional sign (U+2212 too), digits with `mark`
 * as the decimal mark, and an exponent; or "nan", "inf" or "infinity". */
bool number_parse(struct span text, char mark, double *value);

/* Digits alone, as a size is written. Values past 2^53 come out as 2^53. */
bool number_parse_whole(struct span text, long long *value);

/* What one table has shown of how it writes numbers. Start with only the separator set. */
struct number_style {
    char separator;
    char mark;      /* '.', ',' or 0 until a number has one */
    bool settled;   /* a number has shown that `mark` does not group thousands */
    char doubt[16]; /* until then, the first number such as 1,234 that might */
};

/* Reads a cell, with either decimal mark so long as the table keeps to one, and with thousands
 * grouped where that leaves no doubt (1.234,5). The message quotes the cell. */
bool number_read(struct number_style *style, struct span cell, double *value, struct error *error);

/* Whether number_read could take the cell in some table. */
bool is_number(struct span cell);

/* Call at the end of a table: true, with a warning, if its numbers never showed what their mark
 * means. */
bool number_style_doubts(const struct number_style *style, struct error *warning);
