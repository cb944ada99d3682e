#include "input/text/header.h"

#include "input/text/cells.h"
#include "input/text/number.h"

static struct span bare_name(struct span cell)
{
    if (cell.length > 2 && cell.start[0] == '\'' && cell.start[cell.length - 1] == '\'')
        cell = (struct span){cell.start + 1, cell.length - 2};
    if (cell.length > 0 && is_one_of(cell.start[cell.length - 1], ")]")) {
        struct span rest = cell;
        char closer = cell.start[cell.length - 1];
        struct span name = span_cut(&rest, closer == ')' ? '(' : '[');
        span_cut(&rest, closer);
        if (rest.length == 0)
            return span_trim(name);
    }
    return cell;
}

static struct header split_names(struct span line, char separator, struct rows_columns columns)
{
    struct header header = {.separator = separator};
    bool found[ROWS_MAX_COLUMNS] = {false};
    struct cell_splitter cells = cells_of(line, separator);
    for (struct span cell; cells_next(&cells, &cell); header.cell_count++) {
        struct span name = bare_name(cell);
        header.spells_radius |= span_is(name, "radius");
        for (size_t i = 0; i < columns.count; i++) {
            if (!span_is(name, columns.names[i]))
                continue;
            if (found[i])
                header.repeated = columns.names[i];
            else
                header.names_found++;
            found[i] = true;
            header.cell[i] = header.cell_count;
        }
    }
    while (header.column_count < columns.count && found[header.column_count])
        header.column_count++;
    return header;
}

struct header header_from_names(struct span line, struct rows_columns columns)
{
    /* NumPy writes its header as a comment. */
    if (span_starts(line, "#") && line.length > 1 && !is_one_of(line.start[1], "\t;|,"))
        line = span_after(line, 1);
    struct header best = {0};
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        struct header header = split_names(line, *separator, columns);
        if (!best.separator || header.names_found > best.names_found)
            best = header;
    }
    return best;
}

static bool starts_with_numbers(struct span line, char separator, size_t count)
{
    struct cell_splitter cells = cells_of(line, separator);
    struct span cell;
    while (count > 0 && cells_next(&cells, &cell) && is_number(cell))
        count--;
    return count == 0;
}

bool header_from_numbers(struct span line, struct rows_columns columns, struct header *header)
{
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        size_t count = cells_count(line, *separator);
        /* "1,5" is two cells, not one with a decimal comma. */
        if (count < (*separator == ',' ? 1u : 2u) || !starts_with_numbers(line, *separator, count))
            continue;
        *header = (struct header){
            .separator = *separator,
            .cell_count = count,
            .column_count = count < columns.count ? count : columns.count,
        };
        for (size_t i = 0; i < header->column_count; i++)
            header->cell[i] = i;
        return true;
    }
    return false;
}
