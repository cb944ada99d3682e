/* Grids with a row on each line. */
#include "maps/grids/grid.h"

#include "maps/text/cells.h"

enum { NO_SEPARATOR = 0, NOT_A_ROW = -1, MAX_TITLE_LINES = 100 };

/* A spreadsheet may put quotes round a row of symbols. */
static struct span symbols_of(struct span line)
{
    line = span_trim(line);
    if (line.length > 2 && line.start[0] == '"' && line.start[line.length - 1] == '"')
        return (struct span){line.start + 1, line.length - 2};
    return line;
}

struct cell_tally {
    size_t cells, valid, filled;
    bool starts_empty;
};

static struct cell_tally tally_cells(struct span line, int separator)
{
    struct cell_tally tally = {0};
    if (separator == NO_SEPARATOR) {
        struct span symbols = symbols_of(line);
        for (; tally.cells < symbols.length; tally.cells++)
            tally.valid += is_grid_symbol(symbols.start[tally.cells]);
        return tally;
    }
    struct cell_splitter cells = cells_of(line, (char)separator);
    tally.cells = cells_count(line, (char)separator);
    for (struct span cell; cells_next(&cells, &cell);) {
        tally.valid += is_grid_cell(cell);
        tally.starts_empty |= cell.length == 0 && tally.filled == 0;
        tally.filled += cell.length > 0;
    }
    return tally;
}

static bool is_whole_row(struct span line, int separator, size_t least_cells)
{
    struct cell_tally tally = tally_cells(line, separator);
    return tally.valid == tally.cells && tally.cells >= least_cells;
}

static int separator_of(struct span line)
{
    if (is_whole_row(line, NO_SEPARATOR, 1))
        return NO_SEPARATOR;
    for (size_t least_cells = 2; least_cells > 0; least_cells--)
        for (const char *separator = CELL_SEPARATORS; *separator; separator++)
            if (is_whole_row(line, *separator, least_cells))
                return *separator;
    return NOT_A_ROW;
}

bool is_grid_row(struct span line)
{
    return separator_of(line) != NOT_A_ROW;
}

/* For a line that is no row: the separator that comes closest, if at least half of the cells are
 * then valid. Such a line is a row with a mistake in it, and must not pass for a title. */
static int separator_of_faulty(struct span line)
{
    struct span text = symbols_of(line);
    int best = NOT_A_ROW;
    size_t most = 0;
    if (span_starts(text, "# ") && text.length > 2 && is_letter(text.start[2]))
        return NOT_A_ROW;
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        struct cell_tally tally = tally_cells(line, *separator);
        bool starts_with_word = text.length > 1 && is_letter(text.start[0]);
        if (tally.valid > most && tally.valid + !starts_with_word > (tally.cells + 1) / 2) {
            best = (unsigned char)*separator;
            most = tally.valid;
        }
    }
    return best;
}

/* Rows that start in different columns are a drawing in which spaces are cells. */
static void add_row_of_symbols(struct grid *grid, struct span line)
{
    size_t indent = (size_t)(span_trim(line).start - line.start);
    if (grid->reader->map->height == 0)
        grid->indent = indent;
    if (indent != grid->indent)
        reader_fail(grid->reader, "the row is not indented as the first is, and a space is "
                                  "no cell" WALLS_HINT);
    grid_add_symbols(grid, symbols_of(line));
}

static void add_row_of_cells(struct grid *grid, struct span line)
{
    grid->style.ignored_cells = grid->labels.has_row_labels;
    number_style_settle(&grid->style, grid->reader->input, &line);
    struct cell_splitter cells = cells_of(line, grid->style.separator);
    struct span cell, empty = {NULL, 0};
    if (grid->labels.has_row_labels)
        cells_next(&cells, &cell);
    while (cells_next(&cells, &cell)) {
        /* Empty cells are fine at the end of a row, and an error before it. */
        if (cell.length == 0)
            empty = cell;
        else
            grid_add_cell(grid, empty.start ? empty : cell);
    }
}

static void add_row(struct grid *grid, struct span line)
{
    if (grid->style.separator == NO_SEPARATOR)
        add_row_of_symbols(grid, line);
    else
        add_row_of_cells(grid, line);
    grid_end_row(grid);
}

/* The last line above the first row. */
struct title {
    size_t line; /* 0 if there is none */
    struct span text;
};

/* A line as wide as the grid, with some valid cells or no word, is a faulty first row after all. */
static void check_title(const struct title *title, struct reader *reader, int separator)
{
    struct cell_tally tally = tally_cells(title->text, separator);
    struct span text = span_trim(title->text);
    bool is_symbols =
        separator == NO_SEPARATOR && !has_word((struct span){text.start, (size_t)span_shown(text)});
    if (tally.cells == (size_t)reader->map->width &&
        (2 * tally.valid >= tally.cells || is_symbols)) {
        reader->input->line = title->line;
        reader_fail(reader, "\"%.*s\" has a cell that is not a number, '.' or '#'" WALLS_HINT,
                    SPAN_SHOWN(text));
    }
    reader_warn_at(reader, title->line,
                   "\"%.*s\" is taken as a title, and the grid starts on line %zu",
                   SPAN_SHOWN(text), reader->input->line);
}

/* A line that numbers the columns has rows below it. */
static bool skip_column_numbers(struct grid *grid, struct span *line, int separator)
{
    struct input *input = grid->reader->input;
    size_t count = separator == NO_SEPARATOR || grid->labels.columns
                       ? 0
                       : count_column_numbers(*line, (char)separator);
    struct span later;
    for (size_t offset = 0; count > 0 && input_look_ahead(input, line, &offset, &later);) {
        if (is_grid_row(later)) {
            grid->labels = (struct grid_labels){.columns = count, .columns_line = input->line};
            return true;
        }
    }
    return false;
}

static void add_first_row(struct grid *grid, const struct title *title, struct span line,
                          int separator)
{
    struct cell_tally above = tally_cells(title->text, separator);
    grid->style.separator = (char)separator;
    grid->labels.has_empty_corner = above.starts_empty && above.filled > 1 &&
                                    above.filled + 1 == above.cells &&
                                    above.cells == tally_cells(line, separator).cells;
    if (separator != NO_SEPARATOR)
        grid_find_labels(grid, &line);
    add_row(grid, line);
    if (title->line && !grid->labels.is_certain)
        check_title(title, grid->reader, separator);
}

/* The next line that is neither blank nor a comment; false after the last. */
static bool next_line(struct reader *reader, struct span *line)
{
    while (input_line(reader->input, line)) {
        if (line_is_blank(*line))
            continue;
        if (!is_grid_comment(*line))
            return true;
        skip_grid_comment(reader, *line, reader->map->height > 0);
    }
    return false;
}

static void read_first_row(struct grid *grid)
{
    struct reader *reader = grid->reader;
    struct title title = {.text = span_of("")};
    struct span line;
    char *copy = NULL;
    for (int titles = 0; titles < MAX_TITLE_LINES && next_line(reader, &line); titles++) {
        int separator = separator_of(line);
        if (separator == NOT_A_ROW)
            separator = separator_of_faulty(line);
        if (separator == NOT_A_ROW) {
            free(reader_disown(reader, copy));
            copy = memcpy(reader_memory(reader, line.length), line.start, line.length);
            title = (struct title){reader->input->line, {copy, line.length}};
        } else if (!skip_column_numbers(grid, &line, separator)) {
            add_first_row(grid, &title, line, separator);
            return;
        }
    }
    if (!title.line)
        reader_fail(reader, "the grid has no rows");
    reader_fail(
        reader,
        "this is no map that hitmask reads: \"%.*s\" is not a row of numbers, or of digits, "
        "'.' and '#'" WALLS_HINT,
        SPAN_SHOWN(span_trim(title.text)));
}

static void read_rows(struct grid *grid)
{
    read_first_row(grid);
    for (struct span line; next_line(grid->reader, &line);) {
        check_no_comment_between(grid->reader);
        add_row(grid, line);
    }
    grid_check_labels(grid);
}

void read_grid_lines(struct reader *reader)
{
    grid_read(reader, read_rows);
}
