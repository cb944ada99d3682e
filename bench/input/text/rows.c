#include "input/text/rows.h"

#include <math.h>
#include <stdlib.h>

#include "input/maps/map.h"
#include "maps/text/cells.h"
#include "maps/text/signature.h"
#include "support/memory.h"
#include "support/output.h"
#include "support/words.h"

static bool begin_text(struct input *input, struct error *error)
{
    struct signature signature = signature_of(input_peek(input, 4));
    if (signature.what)
        return fail(error, "this is %s, not CSV; %s", signature.what,
                    signature.is_picture ? "a map goes after --map" : signature.remedy);
    input_begin_text(input);
    return true;
}

/* Lets a column's numbers settle the decimal mark. */
static void heed_cell(struct rows *rows, size_t cell)
{
    if (cell < 63)
        rows->style.ignored_cells &= ~((uint64_t)1 << cell);
}

struct rows *rows_open(const char *path, const char *name, struct rows_columns columns,
                       struct error *error)
{
    struct rows *rows = allocate(1, sizeof *rows);
    if (!input_open(&rows->input, path, INPUT_NO_LIMIT, error)) {
        free(rows);
        return NULL;
    }
    output_spare(path);
    rows->input.name = name ? name : input_name(path);
    if (!begin_text(&rows->input, error) ||
        !header_search(&rows->input, columns, &rows->header, &rows->first_row, error)) {
        input_explain(&rows->input, error);
        rows_close(rows);
        return NULL;
    }
    if (rows->header.is_log)
        columns = log_columns;
    rows->style = (struct number_style){rows->header.separator, .ignored_cells = UINT64_MAX};
    for (size_t i = 0; i < columns.count; i++) {
        const struct header_column *column = &rows->header.columns[i];
        bool from_angle = column->source == SOURCE_COSINE || column->source == SOURCE_SINE;
        rows->names[i] = intern(from_angle ? "angle" : columns.names[i]);
        rows->has_quaternion |= column->from_quaternion;
        if (column_has_cell(column))
            heed_cell(rows, column->cell);
        for (size_t k = 0; column->from_quaternion && k < 4; k++)
            heed_cell(rows, rows->header.quaternion[k]);
    }
    return rows;
}

void rows_close(struct rows *rows)
{
    if (!rows)
        return;
    input_close(&rows->input);
    free(rows->answer_of_cell);
    free(rows->answers);
    free(rows);
}

/* Under a header, a row may stop after the last column that we need. */
static bool check_length(const struct rows *rows, size_t count, struct error *error)
{
    const struct header *header = &rows->header;
    if (count > header->cell_count)
        return fail(error, "the row has %zu cells, but the %s has %zu%s", count,
                    header->has_names ? "header" : "first row", header->cell_count,
                    header->separator == ',' ? "; a comma inside a cell needs quotes" : "");
    for (size_t i = 0; i < header->column_count; i++)
        if (column_has_cell(&header->columns[i]) && header->columns[i].cell >= count)
            return fail(error, "the row has no value for column %s", rows->names[i]);
    for (size_t k = 0; rows->has_quaternion && k < 4; k++)
        if (header->quaternion[k] >= count)
            return fail(error, "the row has no value for column q%c", "xyzw"[k]);
    /* Where spaces separate, a missing cell would shift the rest unseen. */
    if (count < header->cell_count && (!header->has_names || header->separator == ' '))
        return fail(error, "the row has %zu cells, but the %s has %zu", count,
                    header->has_names ? "header" : "first row", header->cell_count);
    return true;
}

/* What a row's first cell says about a spreadsheet's rows of sums, which must come last. */
enum label { QUERY, MAY_SUM_UP, SUMS_UP };

static enum label label_of(const struct rows *rows, struct span line)
{
    static const struct {
        const char *word;
        enum label label;
    } words[] = {{"total", SUMS_UP},    {"totals", SUMS_UP}, {"grand total", SUMS_UP},
                 {"subtotal", SUMS_UP}, {"sum", MAY_SUM_UP}, {"average", MAY_SUM_UP},
                 {"mean", MAY_SUM_UP}};
    struct cell_splitter cells = cells_of(line, rows->header.separator);
    struct span cell;
    if (is_digit(line.start[0]) || !cells_next(&cells, &cell))
        return QUERY;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (span_is(cell, words[i].word))
            return words[i].label;
    return QUERY;
}

/* Whether a row starts with the sums or the means of those above, as they might be rounded. */
static bool sums_up(const struct rows *rows, const double *values)
{
    bool matches = rows->count > 1;
    for (size_t i = 0; matches && i < COUNT_OF(rows->sums); i++) {
        double value = values[i], rounding = value == rint(value) ? 0.5 : 0.05;
        matches = fabs(value - rows->sums[i]) <= rounding ||
                  fabs(value - rows->sums[i] / (double)rows->count) <= rounding;
    }
    return matches;
}

/* Where a rotation points the x axis, seen from above. The quaternion may have any length but 0. */
static double yaw_of(const double *quaternion)
{
    double x = quaternion[0], y = quaternion[1], z = quaternion[2], w = quaternion[3];
    double sine = 2 * (w * z + x * y), cosine = w * w + x * x - y * y - z * z;
    return sine == 0 && cosine == 0 ? NAN : atan2(sine, cosine);
}

static void derive_value(const struct rows *rows, const struct header_column *column,
                         const double *quaternion, double *value)
{
    if (column->from_quaternion)
        *value = yaw_of(quaternion);
    if (column->in_degrees)
        *value *= M_PI / 180;
    if (column->source == SOURCE_COSINE)
        *value = cos(*value);
    else if (column->source == SOURCE_SINE)
        *value = sin(*value);
    else if (column->source == SOURCE_GIVEN_RADIUS)
        *value = rows->given_radius;
}

bool rows_find_answers(struct rows *rows, const char *const *names, size_t count,
                       struct error *error)
{
    rows->answer_of_cell = allocate(rows->header.cell_count, sizeof *rows->answer_of_cell);
    rows->answers = allocate(count, sizeof *rows->answers);
    rows->answer_count = count;
    if (!header_find_answers(&rows->header, names, count, rows->answer_of_cell, error))
        return fail_in(error, "%s:%zu", rows->input.name, rows->input.line);
    for (size_t cell = 0; cell < rows->header.cell_count; cell++)
        if (rows->answer_of_cell[cell] < count)
            heed_cell(rows, cell);
    return true;
}

static bool read_answer(struct rows *rows, size_t at, struct span cell, struct error *error)
{
    if (!rows->answers || at >= rows->header.cell_count ||
        rows->answer_of_cell[at] == rows->answer_count || !cell.length)
        return true;
    double *answer = &rows->answers[rows->answer_of_cell[at]];
    *answer = span_is(cell, "true");
    return *answer != 0 || span_is(cell, "false") ||
           number_read(&rows->style, cell, answer, error) ||
           fail_in(error, "column %.*s",
                   SPAN_SHOWN(header_name(span_of(rows->header.line), &rows->header, at)));
}

/* A column with both 1.500 and 800 may group thousands, though that is the usual decimal mark. One
 * with 1.500 and 2 is in keeping with itself. Between commas the mark never groups. */
static void note_form(struct rows *rows, size_t column, struct span cell, double value)
{
    long long whole;
    bool is_large = fabs(value) * 1000 > HM_MAX_SIDE;
    if (number_parse_whole(cell, &whole)) {
        rows->has_whole[column] |= is_large;
    } else if (cell.length > 4 && cell.start[cell.length - 4] == rows->style.mark) {
        rows->has_decimals |= is_large;
        if (cell.start[cell.length - 1] == '0')
            rows->padded_line[column] = rows->input.line;
    }
}

/* After the last row. */
static bool check_forms(struct rows *rows, struct error *error)
{
    const struct number_style *style = &rows->style;
    for (size_t i = 0; i < rows->header.column_count && !style->settled && !rows->has_decimals;
         i++) {
        if (rows->has_whole[i] && rows->padded_line[i]) {
            rows->input.line = rows->padded_line[i];
            return fail(error,
                        "column %s is ambiguous: its '%c' may mark decimals or thousands; save the "
                        "numbers with no thousands separators, or all with decimals",
                        rows->names[i], style->mark);
        }
    }
    return true;
}

static bool read_row(struct rows *rows, struct span line, double *values, struct error *error)
{
    const struct header *header = &rows->header;
    if (rows->total_line)
        return fail(error,
                    "there are more rows after the sums on line %zu; delete that line, or rename "
                    "it if it is a query",
                    rows->total_line);
    if (!cells_finish_row(&rows->input, &line, header->separator, error))
        return false;
    number_style_settle(&rows->style, &rows->input, &line);
    struct cell_splitter cells = cells_of(line, header->separator);
    struct span cell;
    size_t count = 0;
    double quaternion[4] = {0};
    for (size_t k = 0; k < rows->answer_count; k++)
        rows->answers[k] = NAN;
    for (size_t at = 0; cells_next(&cells, &cell); at++) {
        if (!read_answer(rows, at, cell, error))
            return false;
        if (cell.length > 0)
            count = at + 1;
        for (size_t i = 0; i < header->column_count; i++) {
            if (!column_has_cell(&header->columns[i]) || header->columns[i].cell != at)
                continue;
            if (!number_read(&rows->style, cell, &values[i], error))
                return fail_in(error, "column %s", rows->names[i]);
            if (rows->style.separator != ',' && !rows->style.settled)
                note_form(rows, i, cell, values[i]);
        }
        for (size_t k = 0; rows->has_quaternion && k < 4; k++)
            if (header->quaternion[k] == at &&
                !number_read(&rows->style, cell, &quaternion[k], error))
                return fail_in(error, "column q%c", "xyzw"[k]);
    }
    if (!check_length(rows, count, error))
        return false;
    for (size_t i = 0; i < header->column_count; i++)
        derive_value(rows, &header->columns[i], quaternion, &values[i]);
    return true;
}

static bool next_line(struct rows *rows, struct span *line)
{
    if (rows->first_row.start) {
        *line = rows->first_row;
        rows->first_row.start = NULL;
        return true;
    }
    while (input_line(&rows->input, line))
        if (!line_is_blank(*line) && !line_is_comment(*line))
            return true;
    return false;
}

static enum rows_result refuse(struct rows *rows, struct error *error)
{
    input_explain(&rows->input, error);
    return ROWS_FAILED;
}

static enum rows_result next_values(struct rows *rows, double *values, struct error *error)
{
    for (struct span line; next_line(rows, &line);) {
        enum label label = label_of(rows, line);
        bool is_read = label != SUMS_UP && read_row(rows, line, values, error);
        if (is_read && (label == QUERY || !sums_up(rows, values))) {
            rows->count++;
            for (size_t i = 0; i < COUNT_OF(rows->sums); i++)
                rows->sums[i] += values[i];
            return ROWS_ROW;
        }
        if (label == QUERY)
            return refuse(rows, error);
        rows->total_line = rows->input.line;
        warning("%s:%zu: this row is taken to sum up the others, and is skipped", rows->input.name,
                rows->input.line);
    }
    return !rows->input.failed && check_forms(rows, error) ? ROWS_END : refuse(rows, error);
}

enum rows_result rows_next(struct rows *rows, double *values, struct error *error)
{
    if (!rows->header.is_log)
        return next_values(rows, values, error);
    enum rows_result result = rows->has_pose ? ROWS_ROW : next_values(rows, rows->pose, error);
    rows->has_pose = true;
    memcpy(values, rows->pose, sizeof rows->pose);
    if (result == ROWS_ROW)
        result = next_values(rows, rows->pose, error);
    memcpy(values + COUNT_OF(rows->pose), rows->pose, sizeof rows->pose);
    return result;
}

bool rows_are_in_world(const struct rows *rows, const char *map)
{
    const struct header *header = &rows->header;
    return header->unit ? strcmp(header->unit, "px") != 0 : header->is_tum && map_may_be_ros(map);
}

bool rows_give_radius(struct rows *rows, double radius)
{
    rows->given_radius = radius;
    for (size_t i = 0; i < rows->header.column_count; i++)
        if (rows->header.columns[i].source == SOURCE_GIVEN_RADIUS)
            return true;
    return false;
}
