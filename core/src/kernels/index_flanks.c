/* Builds or repairs an index's flanks by a running count along each band of rows. A repair spreads
 * to either side until it reaches a tile whose flanks do not change. */
#include "index.h"
#include "kernel.h"
#include "mask.h"

/* Works out one side of a tile's flanks from the tile next to it, which is `toward` strips away.
 * Returns whether any changed. */
INLINE bool carry_flanks(hm_index *index, int32_t band, int32_t strip, int32_t toward)
{
    const hm_mask *mask = index->mask;
    const int shift = toward < 0 ? 0 : 16;
    const bool at_edge = strip + toward < 0 || strip + toward == index->strips;
    const uint32_t *own_rows = mask_strip(mask, strip) + band_top(band);
    const uint32_t *next_rows = own_rows + toward * mask->stride;
    uint32_t *flanks = tile_flanks(index, band, strip);
    vu changes = {0};
    vf least = splat(NO_FLANK);
    for (int32_t y = 0; y < TILE; y += LANES) {
        const vu next = (vu)load_i(next_rows + y), old = (vu)load_i(flanks + y);
        const vi beyond =
            at_edge ? splat_i(NO_FLANK) : load_i(flanks + toward * TILE + y) >> shift & NO_FLANK;
        const vi free = pick_i(is_zero((vi)next), min_i(beyond + TILE, splat_i(NO_FLANK)),
                               toward < 0 ? leading_zeros(next) : trailing_zeros(next));
        const vu flips = (old ^ (vu)free << shift) & (uint32_t)NO_FLANK << shift;
        store_i(flanks + y, (vi)(old ^ flips));
        changes |= flips;
        least = min_f(least, pick(is_zero(load_i(own_rows + y)), to_float(free), splat(-TILE)));
    }
    const float free = least_lane(least), start = (float)(strip * TILE);
    const float distance = free < NO_FLANK ? free : FAR_WALL;
    if (toward < 0)
        index->left_walls[strip * index->wall_stride + band] = start - distance;
    else
        index->right_walls[strip * index->wall_stride + band] = start + TILE + distance;
    return count_lanes(is_zero((vi)changes)) < LANES;
}

void KERNEL(index_flanks)(hm_index *index, hm_box changed)
{
    const int32_t first = changed.x / TILE, last = (box_right(changed) - 1) / TILE;
    /* The rows just beyond the box bring in the border, when the box is the whole mask. */
    for (int32_t band = band_of(changed.y - 1); band <= band_of(box_bottom(changed)); band++) {
        for (int32_t strip = first; strip < index->strips; strip++)
            if (!carry_flanks(index, band, strip, -1) && strip > last)
                break;
        for (int32_t strip = last; strip >= 0; strip--)
            if (!carry_flanks(index, band, strip, 1) && strip < first)
                break;
    }
}
