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

/* Has a cell read, and lets its numbers settle the decimal mark. */
static void use_cell(struct rows *rows, size_t cell, const char *name)
{
    rows->cells[cell].name = name;
    if (cell < 63)
        rows->style.ignored_cells &= ~((uint64_t)1 << cell);
}

static void find_cells(struct rows *rows, struct rows_columns columns)
{
    const struct header *header = &rows->header;
    const struct span *headings = header->line ? header_names(span_of(header->line), header) : NULL;
    rows->style = (struct number_style){header->separator, .ignored_cells = UINT64_MAX};
    rows->cells = allocate(header->cell_count, sizeof *rows->cells);
    for (size_t cell = 0; headings && cell < header->cell_count; cell++)
        rows->cells[cell].heading = headings[cell];
    for (size_t i = 0; i < header->column_count; i++) {
        const struct header_column *column = &header->columns[i];
        if (column_has_cell(column))
            use_cell(rows, column->cell,
                     column->source == SOURCE_NUMBER ? intern(columns.names[i]) : "angle");
        for (size_t k = 0; column->from_quaternion && k < COUNT_OF(quaternion_names); k++)
            use_cell(rows, header->quaternion[k], quaternion_names[k]);
    }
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
    find_cells(rows, rows->header.is_log ? log_columns : columns);
    return rows;
}

void rows_close(struct rows *rows)
{
    if (!rows)
        return;
    input_close(&rows->input);
    free(rows->cells);
    free(rows->answers);
    free(rows);
}

/* Under a header, a row may stop after the last column that we need. */
static bool check_length(const struct rows *rows, size_t count, struct error *error)
{
    const struct header *header = &rows->header;
    for (size_t at = count; at < header->cell_count; at++)
        if (rows->cells[at].name && !rows->cells[at].answer)
            return fail(error, "the row has no value for column %s", rows->cells[at].name);
    /* Where spaces separate, a missing cell would shift the rest unseen. */
    bool may_be_short = header->has_names && header->separator != ' ';
    bool is_long = count > header->cell_count;
    return count == header->cell_count || (may_be_short && !is_long) ||
           fail(error, "the row has %zu cells, but the %s has %zu%s", count,
                header->has_names ? "header" : "first row", header->cell_count,
                is_long && header->separator == ',' ? "; a comma inside a cell needs quotes" : "");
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
static double yaw_of(const struct rows_cell *cells, const size_t *parts)
{
    double x = cells[parts[0]].value, y = cells[parts[1]].value;
    double z = cells[parts[2]].value, w = cells[parts[3]].value;
    double sine = 2 * (w * z + x * y), cosine = w * w + x * x - y * y - z * z;
    return sine == 0 && cosine == 0 ? NAN : atan2(sine, cosine);
}

static double value_of(const struct rows *rows, const struct header_column *column)
{
    if (column->source == SOURCE_GIVEN_RADIUS)
        return rows->given_radius;
    double value = column->from_quaternion ? yaw_of(rows->cells, rows->header.quaternion)
                                           : rows->cells[column->cell].value;
    if (column->in_degrees)
        value *= M_PI / 180;
    return column->source == SOURCE_COSINE ? cos(value)
           : column->source == SOURCE_SINE ? sin(value)
                                           : value;
}

size_t rows_count_numbered(const struct rows *rows, const char *stem)
{
    size_t count = 0;
    for (size_t at = 0; at < rows->header.cell_count; at++) {
        struct span name = bare_name(rows->cells[at].heading);
        long long number;
        count +=
            span_starts(name, stem) && number_parse_whole(span_after(name, strlen(stem)), &number);
    }
    return count;
}

static bool is_answer(const struct rows_cell *cell, const char *name)
{
    return !cell->name && span_is(bare_name(cell->heading), name);
}

bool rows_have_answer(const struct rows *rows, const char *name)
{
    for (size_t at = 0; at < rows->header.cell_count; at++)
        if (is_answer(&rows->cells[at], name))
            return true;
    return false;
}

bool rows_find_answers(struct rows *rows, const char *const *names, size_t count,
                       struct error *error)
{
    const char *twice = NULL;
    rows->answers = allocate(count, sizeof *rows->answers); /* each is NaN once it is found */
    rows->answer_count = count;
    for (size_t at = 0, k = 0; at < rows->header.cell_count; at++) {
        struct rows_cell *cell = &rows->cells[at];
        /* Thousands of answers are found quickly if they stand in order. */
        for (size_t tries = 0; tries < count && !is_answer(cell, names[k]); tries++)
            k = (k + 1) % count;
        if (!is_answer(cell, names[k]))
            continue;
        twice = isnan(rows->answers[k]) ? names[k] : twice;
        rows->answers[k] = NAN;
        cell->answer = &rows->answers[k];
        use_cell(rows, at, internf("%.*s", SPAN_SHOWN(cell->heading)));
    }
    for (size_t k = 0; k < count; k++)
        if (!isnan(rows->answers[k]))
            return fail(error,
                        "%s:%zu: no column beside those of the query is named %s, for the answers",
                        rows->input.name, rows->input.line, names[k]);
    return !twice || fail(error, "%s:%zu: two columns of answers are named %s", rows->input.name,
                          rows->input.line, twice);
}

/* A column with both 1.500 and 800 may group thousands, though that is the usual decimal mark. One
 * with 1.500 and 2 is in keeping with itself. Between commas the mark never groups. */
static void note_form(struct rows *rows, struct rows_cell *cell, struct span text)
{
    long long whole;
    bool is_large = fabs(cell->value) * 1000 > HM_MAX_SIDE;
    if (number_parse_whole(text, &whole)) {
        cell->has_whole |= is_large;
    } else if (text.length > 4 && text.start[text.length - 4] == rows->style.mark) {
        rows->has_decimals |= is_large;
        if (text.start[text.length - 1] == '0')
            cell->padded_line = rows->input.line;
    }
}

/* After the last row. */
static bool check_forms(struct rows *rows, struct error *error)
{
    for (size_t at = 0; at < rows->header.cell_count && !rows->style.settled && !rows->has_decimals;
         at++) {
        const struct rows_cell *cell = &rows->cells[at];
        if (cell->has_whole && cell->padded_line) {
            rows->input.line = cell->padded_line;
            return fail(error,
                        "column %s is ambiguous: its '%c' may mark decimals or thousands; save the "
                        "numbers with no thousands separators, or all with decimals",
                        cell->name, rows->style.mark);
        }
    }
    return true;
}

static bool read_cell(struct rows *rows, struct rows_cell *cell, struct span text,
                      struct error *error)
{
    if (cell->answer)
        return text.length == 0 || is_truth(text, cell->answer) ||
               number_read(&rows->style, text, cell->answer, error);
    if (!number_read(&rows->style, text, &cell->value, error))
        return false;
    if (rows->style.separator != ',' && !rows->style.settled)
        note_form(rows, cell, text);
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
    struct span text;
    size_t count = 0;
    for (size_t k = 0; k < rows->answer_count; k++)
        rows->answers[k] = NAN;
    for (size_t at = 0; cells_next(&cells, &text); at++) {
        if (text.length > 0)
            count = at + 1;
        if (at < header->cell_count && rows->cells[at].name &&
            !read_cell(rows, &rows->cells[at], text, error))
            return fail_in(error, "column %s", rows->cells[at].name);
    }
    for (size_t i = 0; i < header->column_count; i++)
        values[i] = value_of(rows, &header->columns[i]);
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
