/* Works out which moves are open from each cell of a mask. */
#include "grid.h"

#include <math.h>
#include <string.h>

#include "clearance.h"
#include "mask.h"
#include "options.h"

#define CELLS_AT_ONCE 2048
#define CIRCLES_AT_ONCE 256

/* Sets to 0 each of `cells`, from (left, y) on, that lacks the grid's clearance. */
static void block_narrow_cells(const hm_grid *grid, int32_t left, int32_t y, int32_t count,
                               uint8_t *cells)
{
    float centre_x[CIRCLES_AT_ONCE], centre_y[CIRCLES_AT_ONCE], r[CIRCLES_AT_ONCE];
    uint8_t hit[CIRCLES_AT_ONCE];
    for (int32_t first = 0; first < count; first += CIRCLES_AT_ONCE) {
        const int32_t circles = min_int(count - first, CIRCLES_AT_ONCE);
        for (int32_t i = 0; i < circles; i++) {
            centre_x[i] = ((float)(left + first + i) + 0.5f) * (float)grid->cell;
            centre_y[i] = ((float)y + 0.5f) * (float)grid->cell;
            r[i] = grid->clearance;
        }
        grid->kernels->queries[QUERY_CIRCLE][HM_METHOD_EXACT](&(struct query){
            NULL, grid->mask, NULL, (size_t)circles, centre_x, centre_y, .r = r, .hit = hit});
        for (int32_t i = 0; i < circles; i++)
            cells[first + i] = hit[i] ? 0 : cells[first + i];
    }
}

/* Sets each of `cells`, from (left, y) on, to 1 if it has a solid pixel, and otherwise to 0. */
static void find_solid_cells(const hm_grid *grid, int32_t left, int32_t y, int32_t count,
                             uint8_t *cells)
{
    const hm_mask *mask = grid->mask;
    const int32_t cell = grid->cell, top = y * cell, bottom = min_int(top + cell, mask->height);
    if (cell == 1) {
        hm_mask_to_bytes(mask, (hm_box){left, y, count, 1}, cells, count);
        return;
    }
    /* The cells' rows are merged a word at a time. `columns` has those from x on. */
    uint64_t columns = 0;
    for (int32_t i = 0, x = left * cell, word_end = x; i < count; i++) {
        uint64_t solid = 0;
        for (const int32_t end = min_int(x + cell, mask->width); x < end;) {
            if (x == word_end) {
                const uint32_t *rows = mask_strip(mask, x >> 5);
                uint32_t merged = 0;
                for (int32_t row = top; row < bottom; row++)
                    merged |= rows[row];
                columns = merged >> (x & 31);
                word_end = (x | 31) + 1;
            }
            const int32_t taken = min_int(end, word_end) - x;
            solid |= columns & (((uint64_t)1 << taken) - 1);
            columns >>= taken;
            x += taken;
        }
        cells[i] = solid != 0;
    }
}

/* Fills `cells` with 0xff for each free cell from (left, y) on, and 0 for each that is blocked or
 * lies just beyond the grid. */
static void read_cells(const hm_grid *grid, int32_t left, int32_t y, int32_t count, uint8_t *cells)
{
    memset(cells, 0, (size_t)count);
    if (y < 0 || y >= grid->height)
        return;
    const hm_box row = box_clip((hm_box){left, y, count, 1}, grid->width, grid->height);
    cells += row.x - left;
    find_solid_cells(grid, row.x, y, row.width, cells);
    for (int32_t i = 0; i < row.width; i++)
        cells[i]--;
    if (grid->sweep)
        hm_clearance_block(grid, y, cells);
    else if (grid->clearance > 0)
        block_narrow_cells(grid, row.x, y, row.width, cells);
}

bool hm_grid_is_free(const hm_grid *grid, int32_t x, int32_t y)
{
    if (!grid || !grid_has(grid, x, y))
        return false;
    const hm_mask *mask = grid->mask;
    const hm_box pixels = {x * grid->cell, y * grid->cell, grid->cell, grid->cell};
    uint8_t cell = grid->cell == 1
                       ? !mask_solid(mask, x, y)
                       : !hm_mask_any_solid(mask, box_clip(pixels, mask->width, mask->height));
    if (cell && grid->clearance > 0)
        block_narrow_cells(grid, x, y, 1, &cell);
    return cell;
}

/* `rows` are the cells above, at and below, each starting one cell to the left. */
static void find_moves(const hm_grid *grid, uint8_t *const rows[3], int32_t count, uint8_t *moves)
{
    const uint8_t any_corner = grid->corners == HM_CORNERS_ALLOW ? 0xff : 0;
    const uint8_t all = (uint8_t)((1u << grid->directions) - 1);
    for (int32_t i = 0; i < count; i++)
        moves[i] = rows[1][i + 1] & all;
    for (int d = 0; d < grid->directions; d++) {
        const uint8_t *to = rows[1 + direction_y[d]] + 1 + direction_x[d];
        const uint8_t *beside = rows[1] + 1 + direction_x[d], *over = rows[1 + direction_y[d]] + 1;
        const uint8_t others = (uint8_t) ~(1u << d);
        for (int32_t i = 0; i < count; i++)
            moves[i] &= others | (to[i] & (any_corner | (beside[i] & over[i])));
    }
}

static void repair_grid(void *object, hm_box changed)
{
    hm_grid *grid = object;
    const int32_t clearance = (int32_t)ceilf(grid->clearance);
    changed =
        box_clip(box_grow(changed, clearance, clearance), grid->mask->width, grid->mask->height);
    hm_box box = box_grow(box_coarsen(changed, grid->cell), 1, 1);
    box = box_clip(box, grid->width, grid->height);
    uint8_t cells[3][CELLS_AT_ONCE + 2];
    for (int32_t x = box.x; x < box_right(box); x += CELLS_AT_ONCE) {
        int32_t count = min_int(box_right(box) - x, CELLS_AT_ONCE);
        if (grid->sweep)
            hm_clearance_start(grid, box_clip(box_grow((hm_box){x, box.y, count, box.height}, 1, 1),
                                              grid->width, grid->height));
        read_cells(grid, x - 1, box.y - 1, count + 2, cells[0]);
        read_cells(grid, x - 1, box.y, count + 2, cells[1]);
        for (int32_t i = 0; i < box.height; i++) {
            uint8_t *const rows[3] = {cells[i % 3], cells[(i + 1) % 3], cells[(i + 2) % 3]};
            read_cells(grid, x - 1, box.y + i + 1, count + 2, rows[2]);
            find_moves(grid, rows, count, grid->moves + (ptrdiff_t)(box.y + i) * grid->stride + x);
        }
    }
}

static bool grid_options_valid(const hm_grid_options *options)
{
    return options->clearance >= 0 && options->clearance <= HM_MAX_COORDINATE &&
           options->cell >= 1 && (options->directions == 4 || options->directions == 8) &&
           (options->corners == HM_CORNERS_ALLOW || options->corners == HM_CORNERS_BLOCK);
}

/* Lays the grid's arrays out in `block`, which may be NULL, and returns its size. */
static uint64_t lay_out_grid(hm_grid *grid, void *block)
{
    struct layout layout = {block, sizeof *grid};
    LAY_ARRAY(&layout, grid->moves, grid_cells(grid));
    if (grid->clearance > (float)(grid->cell * grid->cell + SWEPT_CLEARANCE))
        grid->sweep = hm_clearance_lay_out(grid, &layout);
    return layout.size;
}

hm_status hm_grid_create(const hm_mask *mask, const hm_grid_options *options, hm_grid **grid)
{
    if (grid)
        *grid = NULL;
    hm_grid_options chosen = HM_GRID_OPTIONS;
    if (!read_options(&chosen, sizeof chosen, options))
        return HM_WRONG_VERSION;
    if (!mask || !grid || !grid_options_valid(&chosen))
        return HM_BAD_ARGUMENT;
    hm_grid shape = {.mask = mask, .generation = mask->generation};
    hm_status status = hm_kernels_for(chosen.backend, &shape.kernels);
    if (status != HM_OK)
        return status;

    shape.cell = min_int(chosen.cell, HM_MAX_SIDE);
    shape.directions = chosen.directions;
    shape.corners = chosen.corners;
    shape.clearance = chosen.clearance;
    hm_box cells = box_coarsen(mask_area(mask), shape.cell);
    shape.width = cells.width;
    shape.height = cells.height;
    /* With a stride near a power of two, the cells of a column would share a cache set. */
    shape.stride = cells.width % 128 ? cells.width : cells.width + 16;
    for (int d = 0; d < 8; d++)
        shape.offsets[d] = direction_y[d] * shape.stride + direction_x[d];

    hm_grid *made = hm_allocate(lay_out_grid(&shape, NULL));
    if (!made)
        return HM_NO_MEMORY;
    *made = shape;
    made->memory = (size_t)lay_out_grid(made, made);
    memset(made->moves, 0, grid_cells(made) + CACHE_LINE); /* the slack has no moves either */
    repair_grid(made, mask_area(mask));
    *grid = made;
    return HM_OK;
}

void hm_grid_destroy(hm_grid *grid)
{
    if (grid)
        hm_release(grid->costs);
    hm_release(grid);
}

hm_status hm_grid_set_costs(hm_grid *grid, const uint8_t *rows, ptrdiff_t stride)
{
    if (!grid || (rows && stride < grid->width && stride > -grid->width))
        return HM_BAD_ARGUMENT;
    const size_t width = (size_t)grid->width;
    uint8_t all_bits = 1;
    for (int32_t y = 0; rows && y < grid->height; y++) {
        const uint8_t *row = rows + y * stride;
        if (memchr(row, 0, width))
            return HM_BAD_ARGUMENT;
        for (size_t x = 0; x < width; x++)
            all_bits |= row[x];
    }
    if (all_bits == 1) {
        hm_release(grid->costs);
        grid->costs = NULL;
    } else {
        if (!grid->costs && !(grid->costs = hm_allocate(grid_cells(grid))))
            return HM_NO_MEMORY;
        for (int32_t y = 0; y < grid->height; y++)
            memcpy(grid->costs + (ptrdiff_t)y * grid->stride, rows + y * stride, width);
    }
    grid->version++;
    return HM_OK;
}

hm_status hm_grid_update(hm_grid *grid)
{
    if (!grid)
        return HM_BAD_ARGUMENT;
    hm_changes_replay(grid->mask, &grid->generation, 2 * grid->cell + (int32_t)grid->clearance,
                      repair_grid, grid);
    return HM_OK;
}

int32_t hm_grid_width(const hm_grid *grid)
{
    return grid ? grid->width : 0;
}

int32_t hm_grid_height(const hm_grid *grid)
{
    return grid ? grid->height : 0;
}

size_t hm_grid_memory(const hm_grid *grid)
{
    if (!grid)
        return 0;
    return grid->memory + (grid->costs ? grid_cells(grid) : 0);
}
