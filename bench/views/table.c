#include "views/table.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "support/progress.h"
#include "support/words.h"

enum { PARAGRAPH_WIDTH = 100, GUTTER = 2 };

static size_t width_of(const char *text, size_t bytes)
{
    size_t characters = 0;
    for (size_t k = 0; k < bytes; k++)
        characters += (text[k] & 0xc0) != 0x80;
    return characters;
}

static const struct {
    const char *(*escape)(const char *text);
    const char *before_heading, *after_heading, *before_text, *after_text;
} styles[] = {
    [VIEW_TERMINAL] = {printable, "== ", "", "", ""},
    [VIEW_MARKDOWN] = {markdown_text, "### ", "", "", ""},
    [VIEW_HTML] = {html_text, "<h3>", "</h3>", "<p>", "</p>"},
    [VIEW_CSV] = {valid_utf8, "", "", "", ""},
};

static const char *shown(const struct view *view, const char *text)
{
    return styles[view->style].escape(text ? text : "");
}

static void begin_block(struct view *view)
{
    if (view->started)
        fputc('\n', view->file);
    view->started = true;
}

void view_heading(struct view *view, const char *text)
{
    begin_block(view);
    fprintf(view->file, "%s%s%s\n", styles[view->style].before_heading, shown(view, text),
            styles[view->style].after_heading);
}

void write_wrapped(FILE *file, const char *text, size_t column, size_t indent)
{
    size_t width = terminal_columns(file, PARAGRAPH_WIDTH);
    width = width < PARAGRAPH_WIDTH ? width : PARAGRAPH_WIDTH;
    for (bool first = true; *text; first = false) {
        size_t bytes = strcspn(text, " "), word = width_of(text, bytes);
        if (!first && column + 1 + word > width) {
            fprintf(file, "\n%*s", (int)indent, "");
            column = indent;
        } else if (!first) {
            fputc(' ', file);
            column++;
        }
        fwrite(text, 1, bytes, file);
        column += word;
        text += bytes + (text[bytes] == ' ');
    }
    fputc('\n', file);
}

void view_line(struct view *view, const char *text)
{
    begin_block(view);
    fprintf(view->file, "%s%s%s\n", styles[view->style].before_text, shown(view, text),
            styles[view->style].after_text);
}

void view_paragraph(struct view *view, const char *text)
{
    if (text && view->style == VIEW_TERMINAL) {
        begin_block(view);
        write_wrapped(view->file, shown(view, text), 0, 0);
    } else if (text) {
        view_line(view, text);
    }
}

void table_row(struct table *table)
{
    table->rows++;
}

static void put_cell(struct table *table, const char *heading, enum alignment alignment,
                     const char *text)
{
    size_t c = 0;
    while (c < table->count && !same_text(table->items[c].heading, heading))
        c++;
    if (c == table->count)
        APPEND(table, ((struct table_column){.heading = heading, .alignment = alignment}));
    struct texts *cells = &table->items[c].cells;
    while (text && cells->count < table->rows)
        APPEND(cells, NULL);
    if (text)
        cells->items[table->rows - 1] = text;
}

void table_text(struct table *table, const char *heading, const char *text)
{
    put_cell(table, heading, ALIGN_LEFT, text);
}

void table_figure(struct table *table, const char *heading, const char *text)
{
    put_cell(table, heading, ALIGN_RIGHT, text);
}

void table_number(struct table *table, const char *heading, double value,
                  const char *(*spell)(double value))
{
    table_figure(table, heading, isnan(value) ? NULL : spell(value));
}

void table_end_keys(struct table *table)
{
    if (!table->keys)
        table->keys = table->count;
}

/* Line 0 is the heading. */
static const char *cell_at(const struct view *view, const struct table_column *column, size_t line)
{
    if (line == 0)
        return shown(view, textf("%.*s", (int)strcspn(column->heading, "\t"), column->heading));
    return shown(view, line <= column->cells.count ? column->cells.items[line - 1] : NULL);
}

static void write_markdown_line(const struct view *view, const struct table *table, size_t line)
{
    FOR_EACH (column, table)
        if (column->cells.count)
            fprintf(view->file, "| %s ", cell_at(view, column, line));
    fputs("|\n", view->file);
    if (line > 0)
        return;
    FOR_EACH (column, table)
        if (column->cells.count)
            fputs(column->alignment == ALIGN_RIGHT ? "|--:" : "|---", view->file);
    fputs("|\n", view->file);
}

static void write_html_line(const struct view *view, const struct table *table, size_t line)
{
    const char *tag = line ? "td" : "th";
    fputs(line ? "<tr>" : "<div class=\"scroll\" tabindex=\"0\"><table>\n<tr>", view->file);
    FOR_EACH (column, table)
        if (column->cells.count)
            fprintf(view->file, "<%s%s>%s</%s>", tag,
                    column->alignment == ALIGN_RIGHT ? " class=\"figure\"" : "",
                    cell_at(view, column, line), tag);
    fputs(line < table->rows ? "</tr>\n" : "</tr>\n</table></div>\n", view->file);
}

/* A cell is quoted if it holds what any program takes for a separator. */
static void write_csv_line(const struct view *view, const struct table *table, size_t line)
{
    const char *comma = "";
    FOR_EACH (column, table) {
        if (!column->cells.count)
            continue;
        const char *text = cell_at(view, column, line);
        const char *quote = strpbrk(text, "\",; \t\r\n") ? "\"" : "";
        fprintf(view->file, "%s%s", comma, quote);
        for (; *text; text++)
            fprintf(view->file, *text == '"' ? "%c\"" : "%c", *text);
        fputs(quote, view->file);
        comma = ",";
    }
    fputc('\n', view->file);
}

/* A column of no width is left out. */
static void write_terminal_line(const struct view *view, const struct table *table, size_t line,
                                const size_t *widths)
{
    size_t owed = 0; /* spaces, held back so that no line ends in them */
    for (size_t c = 0; c < table->count; c++) {
        if (!widths[c])
            continue;
        const char *text = cell_at(view, &table->items[c], line);
        size_t slack = widths[c] - width_of(text, strlen(text));
        size_t before = table->items[c].alignment == ALIGN_RIGHT ? slack : 0;
        owed += before;
        if (*text) {
            fprintf(view->file, "%*s%s", (int)owed, "", text);
            owed = 0;
        }
        owed += slack - before + GUTTER;
    }
    fputc('\n', view->file);
}

static size_t column_width(const struct view *view, const struct table *table, size_t place)
{
    const struct table_column *column = &table->items[place];
    size_t widest = 0;
    for (size_t line = 0; column->cells.count && line <= table->rows; line++) {
        const char *text = cell_at(view, column, line);
        size_t width = width_of(text, strlen(text));
        widest = width > widest ? width : widest;
    }
    return widest;
}

/* Writes the keys and as many columns from `first` as fit, at least one. Returns the next. */
static size_t write_terminal_piece(struct view *view, const struct table *table, size_t first)
{
    size_t room = table->keys ? terminal_columns(view->file, SIZE_MAX) : SIZE_MAX;
    size_t *widths = allocate(table->count, sizeof *widths);
    size_t used = 0, next = 0;
    for (bool any = false; next < table->count; next++) {
        size_t width = next < table->keys || next >= first ? column_width(view, table, next) : 0;
        if (!width)
            continue;
        if (any && used + width > room)
            break;
        any = next >= first;
        widths[next] = width;
        used += width + GUTTER;
    }
    begin_block(view);
    for (size_t line = 0; line <= table->rows; line++)
        write_terminal_line(view, table, line, widths);
    free(widths);
    return next;
}

void view_table(struct view *view, struct table *table)
{
    static void (*const write_line[])(const struct view *, const struct table *,
                                      size_t) = {[VIEW_MARKDOWN] = write_markdown_line,
                                                 [VIEW_HTML] = write_html_line,
                                                 [VIEW_CSV] = write_csv_line};
    if (view->style == VIEW_TERMINAL) {
        size_t next = table->keys;
        do
            next = write_terminal_piece(view, table, next);
        while (next < table->count);
    } else {
        begin_block(view);
        for (size_t line = 0; line <= table->rows; line++)
            write_line[view->style](view, table, line);
    }
    FOR_EACH (column, table)
        free(column->cells.items);
    free(table->items);
    *table = (struct table){0};
}
