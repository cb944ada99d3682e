#include "maps/grids/cell_values.h"

#include <math.h>
#include <stdlib.h>

#include "maps/text/cells.h"
#include "maps/text/number.h"

static bool read_range(struct span text, double *least, double *most)
{
    bool is_range = span_has(text, ":");
    struct span first = span_trim(span_cut(&text, ':'));
    return number_parse(first, '.', least) &&
           number_parse(is_range ? span_trim(text) : first, '.', most) && *least <= *most;
}

void cell_values_begin(struct cell_values *values, struct reader *reader)
{
    *values = (struct cell_values){.reader = reader};
    struct span list = span_of(reader->options->free_values ? reader->options->free_values : "0");
    snprintf(values->words, sizeof values->words, "every number but %.*s", SPAN_SHOWN(list));
    struct cell_splitter cells = cells_of(list, ',');
    for (struct span cell; cells_next(&cells, &cell); values->free_count++) {
        size_t i = values->free_count;
        if (i == MAX_FREE_RANGES)
            reader_fail(reader, "{free} is over the limit of %d values", MAX_FREE_RANGES);
        if (!read_range(cell, &values->free[i].least, &values->free[i].most))
            reader_fail(reader,
                        "{free} takes numbers and rising ranges, as in {free -1,4:7}, and \"%.*s\" "
                        "is neither",
                        SPAN_SHOWN(cell));
    }
    reader_advise(reader, "{free} with the values that are free, as in {free 0,4:7}");
    reader->map->numbers = calloc(HM_MAP_MAX_NUMBERS, sizeof *reader->map->numbers);
    reader_need_memory(reader, reader->map->numbers);
}

bool cell_values_judge(const struct cell_values *values, double value, uint8_t *solid)
{
    struct reader *reader = values->reader;
    if (isnan(value))
        return fail(&reader->error, "\"nan\" is not a number");
    if (value < 0 && !reader->options->free_values) {
        reader_word(reader, &reader->error,
                    "the negative value %g is ambiguous (Tiled writes -1 for empty, ROS for "
                    "unknown); name the free values, as in {free -1} or {free 0}",
                    value);
        return false;
    }
    *solid = 1;
    for (size_t i = 0; i < values->free_count; i++)
        if (value >= values->free[i].least && value <= values->free[i].most)
            *solid = 0;
    return true;
}

/* The place of the first listed number that is not below `value`. */
static size_t place_of(const hm_map *map, double value)
{
    size_t below = 0, above = map->number_count;
    while (below < above) {
        size_t middle = (below + above) / 2;
        if (map->numbers[middle].value < value)
            below = middle + 1;
        else
            above = middle;
    }
    return below;
}

/* A number is listed twice if it is solid in one of a level's layers and free in another. */
void cell_values_count(struct cell_values *values, double value, bool solid, size_t cells)
{
    hm_map *map = values->reader->map;
    hm_map_number *numbers = map->numbers;
    size_t at = values->last, count = map->number_count;
    if (at == count || numbers[at].value != value || numbers[at].solid != solid) {
        at = place_of(map, value);
        at += at < count && numbers[at].value == value && numbers[at].solid < solid;
    }
    if (at == count || numbers[at].value != value || numbers[at].solid != solid) {
        if (count == HM_MAP_MAX_NUMBERS) {
            map->unlisted_cells += cells;
            return;
        }
        memmove(numbers + at + 1, numbers + at, (map->number_count++ - at) * sizeof *numbers);
        numbers[at] = (hm_map_number){.value = value + 0.0, .solid = solid}; /* no -0 */
    }
    numbers[values->last = at].cells += cells;
}
