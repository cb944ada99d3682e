/* Headings, paragraphs and tables, written for a terminal, as Markdown or as HTML. Whatever text
 * they are given stays text. */
#pragma once

#include <stdio.h>

#include "support/memory.h"

enum view_style { VIEW_TERMINAL, VIEW_MARKDOWN, VIEW_HTML, VIEW_CSV /* for one table alone */ };

/* Blocks written to one view are set apart by blank lines. */
struct view {
    FILE *file;
    enum view_style style;
    bool started;
};

void view_heading(struct view *view, const char *text);

/* On a terminal, the next block follows with no blank line. */
static inline void view_join(struct view *view)
{
    view->started = view->style != VIEW_TERMINAL;
}

/* A NULL `text` writes nothing. */
void view_paragraph(struct view *view, const char *text);

/* A paragraph that is not wrapped, such as a command to copy. */
void view_line(struct view *view, const char *text);

/* Writes `text` from `column` on, breaking it at spaces and indenting the further lines. A line
 * has 100 characters, or what a narrower terminal holds. */
void write_wrapped(FILE *file, const char *text, size_t column, size_t indent);

enum alignment { ALIGN_LEFT, ALIGN_RIGHT };

/* Starts as zeros, and is a scratch list. A column comes into being with its first cell, even one
 * with no text, and shows only if some cell has text. */
struct table {
    struct table_column {
        const char *heading;
        enum alignment alignment;
        struct texts cells;
        size_t left, width; /* on a terminal; view_table works them out */
    } * items;
    size_t count, rows;
    size_t keys; /* see table_end_keys */
};

/* Begins a row. */
void table_row(struct table *table);

/* Fills a cell of the last row. `text` may be NULL. Columns are told apart by their headings, and
 * what follows a tab in one is not shown. */
void table_text(struct table *table, const char *heading, const char *text);
void table_figure(struct table *table, const char *heading, const char *text);

/* A figure as `spell` gives it, or no text for NaN. */
void table_number(struct table *table, const char *heading, double value,
                  const char *(*spell)(double value));

/* Says that the columns so far tell the rows apart. On a terminal that is too narrow for it, the
 * table is then written in pieces, each of which starts with those columns. */
void table_end_keys(struct table *table);

/* An empty table writes nothing. */
void view_table(struct view *view, const struct table *table);
