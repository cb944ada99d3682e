/* The numbers that pandas, R and spreadsheets write above a table's columns and beside its rows. */
#include "maps/grids/grid.h"
#include "maps/text/cells.h"

/* Cells that count up by one. */
struct series {
    long long first;
    size_t length;
    bool is_broken;
};

static void extend(struct series *series, struct span cell)
{
    long long value;
    series->is_broken |= !number_parse_whole(cell, &value) ||
                         (series->length > 0 && value != series->first + (long long)series->length);
    if (series->length++ == 0)
        series->first = value;
}

/* Fewer tiles than this often count up, where a piece of a tileset was stamped whole. */
enum { LONG_SERIES = 8 };

/* pandas counts from 0, and what counts from 1 seldom leaves out the corner. */
static bool may_be_labels(struct series series)
{
    return !series.is_broken && series.first <= 1 &&
           series.length >= (series.first ? LONG_SERIES : 3);
}

size_t count_column_numbers(struct span line, char separator)
{
    struct cell_splitter cells = cells_of(line, separator);
    struct series series = {0};
    struct span cell;
    bool has_corner = false;
    for (size_t i = 0, count = cells_count(line, separator); i < count && cells_next(&cells, &cell);
         i++) {
        if (i == 0 && !is_grid_cell(cell))
            has_corner = true;
        else
            extend(&series, cell);
    }
    bool counts = has_corner ? !series.is_broken && series.length > 1 : may_be_labels(series);
    return counts ? series.length : 0;
}

static struct series first_column(struct input *input, struct span *first_row, char separator)
{
    struct series series = {0};
    struct span line = *first_row, cell;
    size_t offset = 0;
    do {
        struct cell_splitter cells = cells_of(line, separator);
        if (!line_is_blank(line) && !is_grid_comment(line) && cells_next(&cells, &cell))
            extend(&series, cell);
    } while (!series.is_broken && input_look_ahead(input, first_row, &offset, &line));
    return series;
}

void grid_find_labels(struct grid *grid, struct span *first_row)
{
    struct grid_labels *labels = &grid->labels;
    struct input *input = grid->reader->input;
    size_t cells = cells_count(*first_row, grid->style.separator);
    struct series column = first_column(input, first_row, grid->style.separator);
    labels->first_line = input->line;
    /* R's write.table puts quotes round the labels alone. */
    bool is_quoted = first_row->start[0] == '"' && column.length > 1 && !column.is_broken &&
                     first_row->start[first_row->length - 1] != '"';
    if (labels->has_empty_corner || is_quoted ||
        (labels->columns > 0 && labels->columns + 1 == cells && !column.is_broken)) {
        *labels = (struct grid_labels){.has_row_labels = true, .is_certain = true};
        return;
    }
    labels->has_row_labels = cells > 1 && may_be_labels(column);
    labels->rows = labels->has_row_labels ? column.length : 0;
    if (labels->columns > 0 && labels->columns != cells)
        reader_fail(grid->reader,
                    "the rows are ragged: this has %zu cells, and line %zu numbers %zu", cells,
                    labels->columns_line, labels->columns);
}

/* They are labels if there are `enough`, and the map itself has far fewer numbers; or if it writes
 * them all with decimals. */
static void check_guess(const struct grid *grid, size_t count, size_t enough, size_t line,
                        const char *part, const char *others)
{
    struct reader *reader = grid->reader;
    size_t digits = 0;
    if (count == 0)
        return;
    for (int c = '0'; c <= '9'; c++)
        digits += grid->symbol_counts[c] > 0;
    if ((count >= enough && 2 * (reader->map->number_count + digits) <= count) ||
        (digits == 0 && grid->style.mark)) {
        reader_warn_at(reader, line, "the first %s numbers the %s, and is skipped", part, others);
        return;
    }
    reader->input->line = line;
    reader_fail(reader,
                "the first %s counts up, so it may number the %s or be part of the map; delete it, "
                "or to keep it, write its first number with a decimal mark, as in 0.0",
                part, others);
}

void grid_check_labels(const struct grid *grid)
{
    const struct grid_labels *labels = &grid->labels;
    check_guess(grid, labels->columns, 4, labels->columns_line, "row", "columns");
    check_guess(grid, labels->rows, LONG_SERIES, labels->first_line, "column", "rows");
}
