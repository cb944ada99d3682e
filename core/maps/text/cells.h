/* Splits one line of a table into cells. */
#pragma once

#include "maps/text/input.h"

/* Every separator, in the order to try them: a line with tabs or semicolons may hold commas that
 * are decimal marks, and any line may hold spaces that separate nothing. */
#define CELL_SEPARATORS "\t;|, "

struct cell_splitter {
    struct span rest;
    char separator; /* ' ' stands for any run of white space */
    bool ended;
    bool open_quote; /* the line ended inside quotes */
};

static inline struct cell_splitter cells_of(struct span line, char separator)
{
    return (struct cell_splitter){.rest = line, .separator = separator};
}

/* The next cell, without the spaces and quotes around it; false after the last. */
bool cells_next(struct cell_splitter *cells, struct span *cell);

/* How many cells a line has, up to the last one that is not empty. */
size_t cells_count(struct span line, char separator);

/* Extends the input's last line to the end of a quoted cell that holds line breaks. */
bool cells_finish_row(struct input *input, struct span *line, char separator, struct error *error);

/* A '#', alone or before a space. Without the space it may start a cell, as in #N/A. */
static inline bool line_is_comment(struct span line)
{
    return line.length > 0 && line.start[0] == '#' && (line.length == 1 || line.start[1] == ' ');
}

/* Whether a line holds no data in any table: only spaces, separators and empty quotes, Excel's
 * "sep=;", or a Markdown fence that came along with pasted text. */
bool line_is_blank(struct span line);
