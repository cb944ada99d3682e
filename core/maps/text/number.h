/* Decimal numbers as programs, spreadsheets and people write them, whatever the locale. */
#pragma once

#include "maps/text/input.h"

/* Reads the whole of `text`, correctly rounded: an optional sign (U+2212 too), digits with `mark`
 * as the decimal mark, and an exponent; or "nan", "inf" or "infinity". */
bool number_parse(struct span text, char mark, double *value);

/* Digits alone, as a size is written. Values past 2^53 come out as 2^53. */
bool number_parse_whole(struct span text, long long *value);

/* What one table has shown of how it writes numbers. Start with only the first two set. */
struct number_style {
    char separator;
    /* A bit for each column that is not read. The last stands for all further ones. */
    uint64_t ignored_cells;
    char mark;    /* '.', ',' or 0 until a number has one */
    bool settled; /* a number has shown that `mark` does not group thousands */
};

/* Call for each row, while `line` is the input's last. If the row has a number such as 1,234 that
 * needs it, this looks ahead for one that shows the decimal mark. */
void number_style_settle(struct number_style *style, struct input *input, struct span *line);

/* Reads a cell, with either decimal mark so long as the table keeps to one, and with thousands
 * grouped where the table leaves no doubt. The message quotes the cell. */
bool number_read(struct number_style *style, struct span cell, double *value, struct error *error);

/* Whether the cell is "true" or "false", which are 1 and 0. */
static inline bool is_truth(struct span cell, double *value)
{
    *value = span_is(cell, "true");
    return *value != 0 || span_is(cell, "false");
}

/* Whether number_read could take the cell in some table. */
bool is_number(struct span cell);
