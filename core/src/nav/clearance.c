/* Dilation by a disc, in one sweep down the mask. Each column keeps its nearest solid pixels above
 * and below the row. The nearer one blocks a chord of the row, and a pass each way joins the
 * chords.
 *
 * Lengths are in half pixels, which makes them whole numbers. A chord's length comes from the
 * expression in kernels/gap.h, so the answers are those of exact hm_circle. */
#include "clearance.h"

#include <math.h>

#include "mask.h"

#define NO_WALL (1 << 24)

struct wall_column {
    int32_t above, below; /* the rows of its nearest solid pixels; `below` may be the sweep's own */
    int32_t half_chord;
    int32_t reached; /* how far right the chords of this column and those before it go */
};

struct clearance {
    hm_box cells;
    int32_t first, last;         /* the columns that count */
    int32_t bottom;              /* the last row that does */
    struct wall_column *columns; /* from -1 on */
    /* By a wall's height above or below the row: how far either way from its middle it blocks. The
     * last height blocks nothing. */
    int32_t heights, *half_chords;
};

/* The pixels beyond which no wall counts, on an axis with that many cells. */
static int32_t range_within(const hm_grid *grid, int32_t cells)
{
    return min_int((int32_t)ceilf(grid->clearance), cells * grid->cell + 1);
}

struct clearance *hm_clearance_lay_out(const hm_grid *grid, struct layout *layout)
{
    const int32_t heights = 2 * range_within(grid, grid->height) + 1;
    struct clearance *sweep = lay_array(layout, 1, sizeof *sweep);
    struct wall_column *columns =
        lay_array(layout, (uint64_t)grid->width * (uint64_t)grid->cell + 2, sizeof *columns);
    int32_t *half_chords = lay_array(layout, (uint64_t)heights, sizeof *half_chords);
    if (!sweep)
        return NULL;
    *sweep =
        (struct clearance){.columns = columns + 1, .heights = heights, .half_chords = half_chords};
    for (int32_t height = 0, width = 2 * range_within(grid, grid->width); height < heights;
         height++) {
        for (; width >= 0; width--) {
            const float dx = (float)width / 2, dy = (float)height / 2;
            if (sqrtf(dx * dx + dy * dy) < grid->clearance)
                break;
        }
        half_chords[height] = width < 0 || height == heights - 1 ? -NO_WALL : width + 1;
    }
    return sweep;
}

/* The first solid pixel of a column from row `y` to `bottom`, or in a solid outside. */
static int32_t next_wall(const hm_mask *mask, int32_t x, int32_t y, int32_t bottom)
{
    const uint32_t *rows = mask_strip(mask, x >> 5), bit = 1u << (x & 31);
    for (; y <= bottom; y++)
        if (rows[y] & bit)
            return y;
    return y > mask->height && mask->outside ? y : NO_WALL;
}

void hm_clearance_start(const hm_grid *grid, hm_box cells)
{
    struct clearance *sweep = grid->sweep;
    const int32_t cell = grid->cell, across = range_within(grid, grid->width),
                  down = range_within(grid, grid->height);
    sweep->cells = cells;
    sweep->first = max_int(cells.x * cell - across, -1);
    sweep->last = min_int(box_right(cells) * cell + across, grid->width * cell);
    sweep->bottom = min_int(box_bottom(cells) * cell + down, grid->mask->height);
    const int32_t top = max_int(cells.y * cell - down, -1);
    for (int32_t x = sweep->first; x <= sweep->last; x++)
        sweep->columns[x] =
            (struct wall_column){-NO_WALL, .below = next_wall(grid->mask, x, top, sweep->bottom)};
}

void hm_clearance_block(const hm_grid *grid, int32_t y, uint8_t *cells)
{
    const struct clearance sweep = *grid->sweep;
    const int32_t cell = grid->cell, centre_y = (2 * y + 1) * cell;
    for (int32_t x = sweep.first, reached = -NO_WALL; x <= sweep.last; x++) {
        struct wall_column *column = &sweep.columns[x];
        while (column->below < centre_y / 2) {
            column->above = column->below;
            column->below = next_wall(grid->mask, x, column->above + 1, sweep.bottom);
        }
        const int32_t height =
            min_int(centre_y - 2 * (column->above + 1), 2 * column->below - centre_y);
        column->half_chord = sweep.half_chords[min_int(max_int(height, 0), sweep.heights - 1)];
        column->reached = reached = max_int(reached, 2 * x + 1 + column->half_chord);
    }
    for (int32_t i = sweep.cells.width - 1, x = sweep.last, reached = NO_WALL; i >= 0; i--) {
        const int32_t centre = (2 * (sweep.cells.x + i) + 1) * cell, own = centre >> 1;
        for (; x >= own; x--)
            reached = min_int(reached, 2 * x + 1 - sweep.columns[x].half_chord);
        const bool is_roomy = (sweep.columns[own].reached < centre) & (centre < reached);
        cells[i] = (uint8_t)(cells[i] * is_roomy);
    }
}
