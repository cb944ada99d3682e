/* What a grid's cells mean, however they are laid out. */
#include <stdlib.h>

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
           span_is(cell, "true") || span_is(cell, "false");
}

static bool read_cell(struct grid *grid, struct span cell, uint8_t *solid)
{
    struct error *error = grid->reader->error;
    *solid = cell.length == 1 ? grid->symbols[(uint8_t)cell.start[0]] : GRID_NO_SYMBOL;
    if (*solid != GRID_NO_SYMBOL) {
        grid->symbol_counts[(uint8_t)cell.start[0]]++;
        return true;
    }
    double value = span_is(cell, "true");
    if (value == 0 && !span_is(cell, "false") && !number_read(&grid->style, cell, &value, error))
        return false;
    if (!cell_values_judge(&grid->values, value, solid))
        return false;
    cell_values_count(&grid->values, value, *solid, 1);
    return true;
}

static bool check_room(const struct grid *grid, size_t more)
{
    return grid->row_length + more <= HM_MAX_SIDE ||
           fail(grid->reader->error, "the row is over the limit of %d cells", HM_MAX_SIDE);
}

bool grid_add_cell(struct grid *grid, struct span cell)
{
    if (!check_room(grid, 1))
        return false;
    uint8_t *solid = &grid->row[grid->row_length++];
    return read_cell(grid, cell, solid) ||
           fail_in(grid->reader->error, "cell %zu", grid->row_length);
}

bool grid_add_symbols(struct grid *grid, struct span symbols)
{
    if (!check_room(grid, symbols.length))
        return false;
    uint8_t *row = grid->row + grid->row_length;
    for (size_t i = 0; i < symbols.length; i++) {
        row[i] = grid->symbols[(uint8_t)symbols.start[i]];
        grid->symbol_counts[(uint8_t)symbols.start[i]]++;
        if (row[i] != GRID_NO_SYMBOL)
            continue;
        struct span character = span_first_character(span_after(symbols, i));
        return reader_fail(grid->reader, "cell %zu: \"%.*s\" is not a digit, '.' or '#'" WALLS_HINT,
                           i + 1, SPAN_SHOWN(character));
    }
    grid->row_length += symbols.length;
    return true;
}

bool grid_end_row(struct grid *grid)
{
    hm_map *map = grid->reader->map;
    size_t length = grid->row_length;
    if (map->height > 0 && length != (size_t)map->width)
        return fail(grid->reader->error,
                    "the rows are ragged: this has %zu cells, and the first %d", length,
                    map->width);
    if (!reader_check_size(grid->reader, (long long)length, map->height + 1))
        return false;
    map->width = (int32_t)length;
    if (map_area(map) + length > grid->capacity) {
        size_t capacity = 2 * grid->capacity + length;
        grid->capacity = capacity < HM_MAX_PIXELS ? capacity : HM_MAX_PIXELS;
        uint8_t *pixels = realloc(map->pixels, grid->capacity);
        if (!pixels)
            return fail_memory(grid->reader->error);
        map->pixels = pixels;
    }
    memcpy(map_row(map, map->height++), grid->row, length);
    grid->row_length = 0;
    return true;
}

bool grid_read(struct reader *reader, bool (*read_rows)(struct grid *grid))
{
    struct grid grid = {.reader = reader};
    if (!cell_values_begin(&grid.values, reader))
        return false;
    learn_symbols(&grid);
    if (!read_rows(&grid))
        return false;
    if (reader->map->height == 0)
        return fail(reader->error, "the grid has no rows");
    for (int c = '0'; c <= '9'; c++)
        if (grid.symbol_counts[c] > 0)
            cell_values_count(&grid.values, c - '0', grid.symbols[c], grid.symbol_counts[c]);
    reader_rule(reader, "'#' and %s", grid.values.words);
    return true;
}
