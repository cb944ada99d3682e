#include "input/text/rows.h"

#include <stdlib.h>

#include "input/text/cells.h"
#include "input/text/header.h"
#include "input/text/input.h"
#include "input/text/number.h"
#include "input/text/signature.h"
#include "support/memory.h"
#include "support/output.h"
#include "support/words.h"

enum { MAX_TITLE_LINES = 100, MAX_LINES_IN_ROW = 256 };

struct rows {
    struct input input;
    const char *names[ROWS_MAX_COLUMNS];
    struct header header;
    bool has_names, has_total;
    struct number_style style;
    struct span first_row; /* of a file with no header, until it is asked for */
};

static bool is_comment(struct span line)
{
    return line.length > 0 && line.start[0] == '#' && (line.length == 1 || line.start[1] == ' ');
}

/* Extends a line to the end of a quoted cell that holds line breaks. */
static bool finish_row(struct input *input, struct span *line, char separator, struct error *error)
{
    for (int lines = 1; cells_continue(*line, separator); lines++) {
        if (lines == MAX_LINES_IN_ROW)
            return fail(error, "a quote opens here and does not close within %d lines", lines);
        if (!input_extend_line(input, line))
            return fail(error, "a quote opens here and never closes");
    }
    return true;
}

/* As finish_row, before the separator is known: it guesses the first one that the line holds. */
static bool finish_heading(struct input *input, struct span *line, struct error *error)
{
    const char *separator = CELL_SEPARATORS;
    while (*separator != ',' && !memchr(line->start, *separator, line->length))
        separator++;
    return finish_row(input, line, *separator, error);
}

static const char *list_required(struct rows_columns columns)
{
    const char *list = NULL;
    for (size_t i = 0; i < columns.required; i++)
        list = join_words(list, ", ", columns.names[i]);
    return list;
}

static bool use_names(struct rows *rows, struct rows_columns columns, struct error *error)
{
    const struct header *header = &rows->header;
    if (header->repeated)
        return fail(error, "two columns are named %s", header->repeated);
    if (header->spells_radius && header->column_count < columns.count &&
        strcmp(columns.names[header->column_count], "r") == 0)
        warning("%s:%zu: the column \"radius\" is ignored; name it r to have it used",
                rows->input.name, rows->input.line);
    rows->has_names = true;
    return true;
}

static bool use_order(struct rows *rows, struct rows_columns columns, struct error *error)
{
    size_t count = rows->header.cell_count;
    if (count < columns.required)
        return fail(error, "the row has %zu of the %zu columns that are needed: %s", count,
                    columns.required, list_required(columns));
    if (count > columns.count)
        warning("%s:%zu: with no header, the first %zu of the %zu columns are used",
                rows->input.name, rows->input.line, columns.count, count);
    return true;
}

static void explain_missing(struct rows_columns columns, const struct header *header,
                            struct span line, struct error *error)
{
    error_set(error, "no column is named %s in \"%.*s\"; the columns needed are %s%s",
              columns.names[header->column_count], SPAN_SHOWN(line), list_required(columns),
              header->names_found ? "" : " (with no header, the first line must be all numbers)");
}

/* Whether a line that has every name is only a sentence, such as "Points by x and y": its words
 * are split by spaces, and the next line that has anything is not a row of as many cells. */
static bool is_sentence(struct input *input, const struct header *header)
{
    if (header->separator != ' ' || header->cell_count == header->names_found)
        return false;
    for (struct span rest = input_peek(input, INPUT_BLOCK); rest.length > 0;) {
        struct span line = span_cut(&rest, '\n');
        if (!line_is_blank(line))
            return cells_count(line, ' ') != header->cell_count;
    }
    return false;
}

/* Passes over titles. If no line serves, the message is about the one that came closest. */
static bool find_header(struct rows *rows, struct rows_columns columns, struct error *error)
{
    struct input *input = &rows->input;
    size_t titles = 0, closest_line = 0, most_names = 0;
    struct span line;
    error_set(error, "there is no header and no row");
    while (titles < MAX_TITLE_LINES && input_line(input, &line)) {
        if (line_is_blank(line))
            continue;
        if (!is_comment(line) && !finish_heading(input, &line, error))
            return false;
        if (header_from_numbers(line, columns, &rows->header)) {
            if (titles == 0) {
                rows->first_row = line;
                return use_order(rows, columns, error);
            }
            if (rows->header.cell_count >= columns.required)
                break;
        }
        struct header *header = &rows->header;
        *header = header_from_names(line, columns);
        if (header->column_count >= columns.required) {
            if (!is_sentence(input, header))
                return use_names(rows, columns, error);
        } else if (!is_comment(line)) {
            titles++;
            if (most_names == 0 || header->names_found > most_names) {
                most_names = header->names_found;
                closest_line = input->line;
                explain_missing(columns, header, line, error);
            }
        }
    }
    if (!input->failed)
        input->line = closest_line;
    return false;
}

static bool begin_text(struct input *input, struct error *error)
{
    struct span head = input_peek(input, 4);
    struct signature signature = signature_of(head);
    if (span_starts(head, PNG_SIGNATURE))
        signature = (struct signature){"a PNG picture", NULL, true};
    if (signature.what)
        return fail(error, "this is %s, not CSV; %s", signature.what,
                    signature.is_picture ? "a map goes after --map" : signature.remedy);
    input_begin_text(input);
    return true;
}

struct rows *rows_open(const char *path, struct rows_columns columns, struct error *error)
{
    struct rows *rows = allocate(1, sizeof *rows);
    if (!input_open(&rows->input, path, INPUT_NO_LIMIT, error)) {
        free(rows);
        return NULL;
    }
    output_spare(path);
    if (!begin_text(&rows->input, error) || !find_header(rows, columns, error)) {
        input_explain(&rows->input, error);
        rows_close(rows);
        return NULL;
    }
    for (size_t i = 0; i < columns.count; i++)
        rows->names[i] = intern(columns.names[i]);
    rows->style.separator = rows->header.separator;
    return rows;
}

void rows_close(struct rows *rows)
{
    if (rows)
        input_close(&rows->input);
    free(rows);
}

/* Under a header, a row may stop after the last column that we need. */
static bool check_length(const struct rows *rows, size_t count, struct error *error)
{
    const struct header *header = &rows->header;
    if (count > header->cell_count)
        return fail(error, "the row has %zu cells, but the %s has %zu%s", count,
                    rows->has_names ? "header" : "first row", header->cell_count,
                    header->separator == ',' ? "; a comma inside a cell needs quotes" : "");
    for (size_t i = 0; i < header->column_count; i++)
        if (header->cell[i] >= count)
            return fail(error, "the row has no value for column %s", rows->names[i]);
    /* Where spaces separate, a missing cell would shift the rest unseen. */
    if (count < header->cell_count && (!rows->has_names || header->separator == ' '))
        return fail(error, "the row has %zu cells, but the %s has %zu", count,
                    rows->has_names ? "header" : "first row", header->cell_count);
    return true;
}

/* The row is answered all the same, so that answers and rows stay in step. */
static void warn_of_total(struct rows *rows, struct span label)
{
    static const char *const words[] = {"total", "totals",  "grand total", "subtotal",
                                        "sum",   "average", "mean"};
    for (size_t i = 0; i < COUNT_OF(words) && !rows->has_total; i++)
        if ((rows->has_total = span_is(label, words[i])))
            warning(
                "%s:%zu: the row \"%.*s\" is read as a query; if it sums up the others, delete it",
                rows->input.name, rows->input.line, SPAN_SHOWN(label));
}

static bool read_row(struct rows *rows, struct span line, double *values, struct error *error)
{
    const struct header *header = &rows->header;
    if (!finish_row(&rows->input, &line, header->separator, error))
        return false;
    struct cell_splitter cells = cells_of(line, header->separator);
    struct span cell;
    size_t count = 0;
    for (size_t at = 0; cells_next(&cells, &cell); at++) {
        if (cell.length > 0)
            count = at + 1;
        if (at == 0 && cell.length > 0 && is_letter(cell.start[0]))
            warn_of_total(rows, cell);
        for (size_t i = 0; i < header->column_count; i++)
            if (header->cell[i] == at && !number_read(&rows->style, cell, &values[i], error))
                return fail_in(error, "column %s", rows->names[i]);
    }
    return check_length(rows, count, error);
}

static bool next_line(struct rows *rows, struct span *line)
{
    if (rows->first_row.start) {
        *line = rows->first_row;
        rows->first_row.start = NULL;
        return true;
    }
    while (input_line(&rows->input, line))
        if (!line_is_blank(*line) && !is_comment(*line))
            return true;
    return false;
}

enum rows_result rows_next(struct rows *rows, double *values, struct error *error)
{
    struct span line;
    if (next_line(rows, &line)) {
        if (read_row(rows, line, values, error))
            return ROWS_ROW;
    } else if (!rows->input.failed) {
        number_style_warn(&rows->style, rows->input.name);
        return ROWS_END;
    }
    input_explain(&rows->input, error);
    return ROWS_FAILED;
}

size_t rows_column_count(const struct rows *rows)
{
    return rows->header.column_count;
}

const char *rows_name(const struct rows *rows)
{
    return rows->input.name;
}

size_t rows_line(const struct rows *rows)
{
    return rows->input.line;
}
