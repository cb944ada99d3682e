/* What a grid's cells mean, however they are laid out. */
#include "maps/grids/grid.h"

static void learn_symbols(struct grid *grid)
{
    memset(grid->symbols, GRID_NO_SYMBOL, sizeof grid->symbols);
    grid->symbols['.'] = 0;
    grid->symbols['#'] = 1;
    for (int digit = 0; digit < 10; digit++)
        cell_values_judge(&grid->values, digit, &grid->symbols['0' + digit]);
}

bool is_grid_cell(struct span cell)
{
    return (cell.length == 1 && is_grid_symbol(cell.start[0])) || is_number(cell) ||
           is_truth(cell, &(double){0});
}

static void check_room(const struct grid *grid, size_t more)
{
    if (grid->row_length + more > HM_MAX_SIDE)
        reader_fail(grid->reader, "the row is over the limit of %d cells", HM_MAX_SIDE);
}

void grid_add_cell(struct grid *grid, struct span cell)
{
    struct reader *reader = grid->reader;
    check_room(grid, 1);
    uint8_t *solid = &grid->row[grid->row_length++];
    *solid = cell.length == 1 ? grid->symbols[(uint8_t)cell.start[0]] : GRID_NO_SYMBOL;
    if (*solid != GRID_NO_SYMBOL) {
        grid->symbol_counts[(uint8_t)cell.start[0]]++;
        return;
    }
    double value;
    bool is_read =
        is_truth(cell, &value) || number_read(&grid->style, cell, &value, &reader->error);
    if (!is_read || !cell_values_judge(&grid->values, value, solid)) {
        struct error cause = reader->error;
        bool may_be_drawing = grid->style.separator == ' ' && !is_number(cell);
        reader_fail(reader, may_be_drawing ? "cell %zu: %s" WALLS_HINT : "cell %zu: %s",
                    grid->row_length, cause.message);
    }
    cell_values_count(&grid->values, value, *solid, 1);
}

void grid_add_symbols(struct grid *grid, struct span symbols)
{
    check_room(grid, symbols.length);
    uint8_t *row = grid->row + grid->row_length;
    for (size_t i = 0; i < symbols.length; i++) {
        row[i] = grid->symbols[(uint8_t)symbols.start[i]];
        grid->symbol_counts[(uint8_t)symbols.start[i]]++;
        if (row[i] == GRID_NO_SYMBOL)
            reader_fail(grid->reader, "cell %zu: \"%.*s\" is not a digit, '.' or '#'" WALLS_HINT,
                        i + 1, SPAN_SHOWN(span_first_character(span_after(symbols, i))));
    }
    grid->row_length += symbols.length;
}

void grid_end_row(struct grid *grid)
{
    hm_map *map = grid->reader->map;
    size_t length = grid->row_length;
    if (map->height > 0 && length != (size_t)map->width)
        reader_fail(grid->reader, "the rows are ragged: this has %zu cells, and the first %d",
                    length, map->width);
    reader_check_size(grid->reader, (long long)length, map->height + 1);
    map->width = (int32_t)length;
    if (map_area(map) + length > grid->capacity) {
        size_t capacity = 2 * grid->capacity + length;
        grid->capacity = capacity < HM_MAX_PIXELS ? capacity : HM_MAX_PIXELS;
        uint8_t *pixels = realloc(map->pixels, grid->capacity);
        reader_need_memory(grid->reader, pixels);
        map->pixels = pixels;
    }
    memcpy(map_row(map, map->height++), grid->row, length);
    grid->row_length = 0;
}

void grid_read(struct reader *reader, void (*read_rows)(struct grid *grid))
{
    struct grid grid = {.reader = reader};
    cell_values_begin(&grid.values, reader);
    learn_symbols(&grid);
    read_rows(&grid);
    if (reader->map->height == 0)
        reader_fail(reader, "the grid has no rows");
    for (int c = '0'; c <= '9'; c++)
        if (grid.symbol_counts[c] > 0)
            cell_values_count(&grid.values, c - '0', grid.symbols[c], grid.symbol_counts[c]);
    reader_rule(reader, "'#' and %s", grid.values.words);
}
