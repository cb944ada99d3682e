/* Keeps the mask's summaries of its empty space: a coarse distance transform with a clearance byte
 * for each block, a quadtree of tiles, and the bounds. */
#include <math.h>
#include <string.h>

#include "mask.h"

#define BLOCKS_PER_TILE (TILE / BLOCK)
/* How many blocks away a clearance looks. Twice its square must fit a byte. */
#define CLEARANCE_RANGE 11
#define BLOCKS_AT_ONCE 256

static uint8_t *clearance_row(const hm_mask *mask, int32_t y)
{
    return mask->clearance + (ptrdiff_t)y * mask->blocks_x;
}

/* Marks which of a tile's blocks have a solid pixel, and says whether that changed. */
static bool mark_tile(hm_mask *mask, int32_t tile_x, int32_t tile_y)
{
    const uint32_t *rows = mask_strip(mask, tile_x - 1) + (tile_y - 1) * TILE;
    uint32_t in_tile = 0, in_every_row = UINT32_MAX;
    bool changed = false;
    for (int y = 0; y < BLOCKS_PER_TILE; y++) {
        uint32_t solid = 0;
        for (int row = 0; row < BLOCK; row++, rows++) {
            solid |= *rows;
            in_every_row &= *rows;
        }
        in_tile |= solid;
        uint8_t *block =
            clearance_row(mask, tile_y * BLOCKS_PER_TILE + y) + tile_x * BLOCKS_PER_TILE;
        for (int x = 0; x < BLOCKS_PER_TILE; x++, solid >>= BLOCK) {
            bool is_free = (solid & 0xff) == 0;
            if (is_free != (block[x] != 0)) {
                block[x] = is_free;
                changed = true;
            }
        }
    }
    mask->levels[0].contents[tile_y * mask->tiles_x + tile_x] =
        (in_tile ? HAS_SOLID : 0) | (~in_every_row ? HAS_FREE : 0);
    return changed;
}

/* The square of how many whole blocks lie between two that are `offset` apart. */
static uint8_t between_squared(int32_t offset)
{
    int32_t between = max_int(max_int(offset, -offset) - 1, 0);
    return (uint8_t)(between * between);
}

/* Rounds a loop's length up to whole vectors. A small edit's rows are so short that the scalar
 * remainder would take most of the time. */
static int32_t whole_vectors(int32_t bytes)
{
    return (bytes + 15) & -16;
}

/* Works out up to BLOCKS_AT_ONCE clearances of one row: first down each column, then across. */
static void measure_blocks(hm_mask *mask, int32_t left, int32_t count, int32_t y)
{
    uint8_t in_column[BLOCKS_AT_ONCE + 2 * CLEARANCE_RANGE + 16], least[BLOCKS_AT_ONCE];
    memset(in_column, CLEARANCE_RANGE * CLEARANCE_RANGE, sizeof in_column);
    memset(least, CLEARANCE_RANGE * CLEARANCE_RANGE, sizeof least);

    const int32_t from = max_int(left - CLEARANCE_RANGE, 0);
    const int32_t to =
        min_int(from + whole_vectors(left + count + CLEARANCE_RANGE - from), mask->blocks_x);
    uint8_t *column = in_column + (from - (left - CLEARANCE_RANGE));
    for (int32_t row = max_int(y - CLEARANCE_RANGE, 0);
         row <= min_int(y + CLEARANCE_RANGE, mask->blocks_y - 1); row++) {
        const uint8_t *blocks = clearance_row(mask, row) + from, squared = between_squared(row - y);
        for (int32_t i = 0; i < to - from; i++)
            column[i] = min_byte(column[i], blocks[i] ? UINT8_MAX : squared);
    }
    for (int32_t offset = -CLEARANCE_RANGE; offset <= CLEARANCE_RANGE; offset++) {
        const uint8_t squared = between_squared(offset);
        for (int32_t i = 0; i < whole_vectors(count); i++)
            least[i] =
                min_byte(least[i], (uint8_t)(in_column[CLEARANCE_RANGE + offset + i] + squared));
    }
    uint8_t *blocks = clearance_row(mask, y) + left;
    for (int32_t i = 0; i < count; i++)
        blocks[i] = (uint8_t)((blocks[i] != 0) * (1 + (int)(BLOCK * sqrtf(least[i]))));
}

static void update_quadtree(hm_mask *mask, hm_box nodes)
{
    for (int i = 1; i < mask->level_count; i++) {
        const struct level *below = &mask->levels[i - 1], *level = &mask->levels[i];
        nodes = box_coarsen(nodes, 2);
        for (int32_t y = nodes.y; y < box_bottom(nodes); y++) {
            const uint8_t *upper = below->contents + 2 * y * below->width;
            const uint8_t *lower = 2 * y + 1 < below->height ? upper + below->width : upper;
            for (int32_t x = nodes.x; x < box_right(nodes); x++) {
                int32_t left = 2 * x, right = min_int(left + 1, below->width - 1);
                level->contents[y * level->width + x] =
                    upper[left] | upper[right] | lower[left] | lower[right];
            }
        }
    }
}

static void summarise(hm_mask *mask, hm_box tiles)
{
    bool changed = false;
    for (int32_t x = tiles.x; x < box_right(tiles); x++)
        for (int32_t y = tiles.y; y < box_bottom(tiles); y++)
            changed |= mark_tile(mask, x, y);
    update_quadtree(mask, tiles);
    if (!changed)
        return;

    hm_box blocks = {tiles.x * BLOCKS_PER_TILE, tiles.y * BLOCKS_PER_TILE,
                     tiles.width * BLOCKS_PER_TILE, tiles.height * BLOCKS_PER_TILE};
    blocks = box_clip(box_grow(blocks, CLEARANCE_RANGE, CLEARANCE_RANGE), mask->blocks_x,
                      mask->blocks_y);
    for (int32_t y = blocks.y; y < box_bottom(blocks); y++)
        for (int32_t x = blocks.x; x < box_right(blocks); x += BLOCKS_AT_ONCE)
            measure_blocks(mask, x, min_int(box_right(blocks) - x, BLOCKS_AT_ONCE), y);
}

void hm_summary_build(hm_mask *mask)
{
    summarise(mask, (hm_box){0, 0, mask->tiles_x, mask->tiles_y});
    /* Every pixel might have been solid, until the bounds are tightened. */
    mask->bounds_parts[0] = mask_area(mask);
    hm_bounds_repair(mask, mask_area(mask), HM_FREE);
}

void hm_summary_repair(hm_mask *mask, hm_box changed, hm_fill fill)
{
    const hm_box tiles = box_coarsen(changed, TILE);
    summarise(mask, (hm_box){tiles.x + 1, tiles.y + 1, tiles.width, tiles.height});
    hm_bounds_repair(mask, changed, fill);
}
