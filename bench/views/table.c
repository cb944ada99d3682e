#include "views/table.h"

#include <math.h>
#include <stdint.h>
#include <string.h>
#include <sys/param.h>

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
    size_t width = MIN(terminal_columns(file, PARAGRAPH_WIDTH), PARAGRAPH_WIDTH);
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

/* A column as it is written: with an escaped text for every line, of which the first is its
 * heading. */
static struct table_column lay_out(const struct view *view, const struct table_column *column,
                                   size_t rows)
{
    struct table_column laid = {.alignment = column->alignment};
    const char *heading = textf("%.*s", (int)strcspn(column->heading, "\t"), column->heading);
    APPEND(&laid.cells, shown(view, heading));
    for (size_t k = 0; k < rows; k++)
        APPEND(&laid.cells, shown(view, k < column->cells.count ? column->cells.items[k] : NULL));
    FOR_EACH (text, &laid.cells)
        laid.width = MAX(laid.width, width_of(*text, strlen(*text)));
    return laid;
}

static void write_markdown_line(FILE *file, const struct table *table, size_t line)
{
    FOR_EACH (column, table)
        fprintf(file, "| %s ", column->cells.items[line]);
    fputs("|\n", file);
    if (line > 0)
        return;
    FOR_EACH (column, table)
        fputs(column->alignment == ALIGN_RIGHT ? "|--:" : "|---", file);
    fputs("|\n", file);
}

static void write_html_line(FILE *file, const struct table *table, size_t line)
{
    const char *tag = line ? "td" : "th";
    fputs(line ? "<tr>" : "<div class=\"scroll\" tabindex=\"0\"><table>\n<tr>", file);
    FOR_EACH (column, table)
        fprintf(file, "<%s%s>%s</%s>", tag,
                column->alignment == ALIGN_RIGHT ? " class=\"figure\"" : "",
                column->cells.items[line], tag);
    fputs(line < table->rows ? "</tr>\n" : "</tr>\n</table></div>\n", file);
}

/* A cell is quoted if it holds what any program takes for a separator. */
static void write_csv_line(FILE *file, const struct table *table, size_t line)
{
    FOR_EACH (column, table) {
        const char *text = column->cells.items[line];
        const char *quote = strpbrk(text, "\",; \t\r\n") ? "\"" : "";
        fprintf(file, "%s%s", column > table->items ? "," : "", quote);
        for (; *text; text++)
            fprintf(file, *text == '"' ? "%c\"" : "%c", *text);
        fputs(quote, file);
    }
    fputc('\n', file);
}

/* Spaces come only before a text, so that no line ends in them. */
static void write_terminal_line(FILE *file, const struct table *table, size_t line)
{
    size_t written = 0;
    FOR_EACH (column, table) {
        const char *text = column->cells.items[line];
        size_t width = width_of(text, strlen(text));
        size_t left = column->left + (column->alignment == ALIGN_RIGHT ? column->width - width : 0);
        if (*text) {
            fprintf(file, "%*s%s", (int)(left - written), "", text);
            written = left + width;
        }
    }
    fputc('\n', file);
}

static void write_piece(struct view *view, const struct table *piece)
{
    static void (*const write_line[])(FILE *, const struct table *, size_t) = {
        [VIEW_TERMINAL] = write_terminal_line,
        [VIEW_MARKDOWN] = write_markdown_line,
        [VIEW_HTML] = write_html_line,
        [VIEW_CSV] = write_csv_line,
    };
    begin_block(view);
    for (size_t line = 0; line <= piece->rows; line++)
        write_line[view->style](view->file, piece, line);
}

/* Where a piece's next column would start. */
static size_t next_left(const struct table *piece)
{
    const struct table_column *last = piece->count ? &piece->items[piece->count - 1] : NULL;
    return last ? last->left + last->width + GUTTER : 0;
}

/* Each piece has the keys and as many more columns as fit, at least one. */
void view_table(struct view *view, const struct table *table)
{
    bool may_split = view->style == VIEW_TERMINAL && table->keys;
    size_t room = may_split ? terminal_columns(view->file, SIZE_MAX) : SIZE_MAX;
    struct table piece = {.rows = table->rows};
    for (size_t c = 0; c < table->count; c++) {
        if (!table->items[c].cells.count)
            continue;
        struct table_column column = lay_out(view, &table->items[c], table->rows);
        if (piece.count > piece.keys && next_left(&piece) + column.width > room) {
            write_piece(view, &piece);
            piece.count = piece.keys;
        }
        column.left = next_left(&piece);
        APPEND(&piece, column);
        piece.keys += c < table->keys;
    }
    if (piece.count)
        write_piece(view, &piece);
}
