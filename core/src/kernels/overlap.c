/* Pixel-perfect collision of a sprite with a mask: shift, AND and population count, over 32 pixels
 * of a vector of rows at a time. */
#include "mask.h"
#include "rows.h"

/* For each row of a batch, the part of the sprite that reaches the mask, and what lies under it. */
struct placements {
    LIST(int32_t, sprite_word);
    LIST(int32_t, mask_word);
    LIST(int32_t, shift);
    LIST(int32_t, rows); /* 0 or less if there is none */
    LIST(int32_t, strips);
    /* The columns of the last strip that are the sprite's own. The rest is its border, which may
     * be solid. */
    LIST(uint32_t, columns);
};

INLINE void place_sprites(const hm_mask *mask, const hm_mask *sprite, const struct rows *rows,
                          struct placements *placements, size_t i)
{
    const hm_box own = sprite->bounds;
    const int32_t own_last = (box_right(own) - 1) >> 5;
    const vi x = floor_i(rows->x), y = floor_i(rows->y), strip = x >> 5;
    const vi top = max_i(splat_i(own.y), -y),
             bottom = min_i(splat_i(box_bottom(own)), mask->height - y);
    const vi first = max_i(splat_i(own.x >> 5), -1 - strip),
             last = min_i(splat_i(own_last), mask->tiles_x - 3 - strip);
    const vmask reaches = without(rows->live, less_i(last, first));
    store_i(placements->sprite_word + i, pick_i(reaches, first, splat_i(0)) * sprite->stride + top);
    store_i(placements->mask_word + i,
            pick_i(reaches, first + strip, splat_i(0)) * mask->stride + y + top);
    store_i(placements->shift + i, x & 31);
    store_i(placements->rows + i, pick_i(reaches, bottom - top, splat_i(0)));
    store_i(placements->strips + i, last - first + 1);
    store_i(placements->columns + i,
            pick_i(less_i(last, splat_i(own_last)), splat_i(-1),
                   splat_i((int32_t)(UINT32_MAX >> (-box_right(own) & 31)))));
}

/* A part of a placed sprite that one tally can count: one or two strips, of up to PART_ROWS. */
#define PART_ROWS (MAX_TALLY / 2 * LANES)

struct sprite_part {
    const uint32_t *own, *under;
    int32_t shift, rows;
    uint32_t columns; /* of its last strip */
};

/* For a vector of a part's rows, its solid pixels that lie on a pixel which differs from the mask's
 * outside. Past its rows and columns lies the mask's border, or free pixels of the sprite or its
 * border. So in the `plain` case, where both outsides are free, nothing is flipped or trimmed. */
INLINE void find_differing(const hm_mask *mask, const hm_mask *sprite, struct sprite_part part,
                           int32_t row, int32_t strips, bool plain, vu differing[])
{
    vu low = (vu)load_i(part.under + row);
    for (ptrdiff_t k = 0; k < strips; k++) {
        const vu high = (vu)load_i(part.under + row + (k + 1) * mask->stride);
        differing[k] = funnel(low, high, part.shift) ^ (plain ? 0 : mask->outside);
        differing[k] &= (vu)load_i(part.own + row + k * sprite->stride);
        if (!plain && sprite->outside)
            differing[k] &=
                (vu)pick_i(less_i(lane_numbers() + row, splat_i(part.rows)),
                           splat_i(k + 1 < strips ? -1 : (int32_t)part.columns), splat_i(0));
        low = high;
    }
}

INLINE uint32_t count_in_strip(const hm_mask *mask, const hm_mask *sprite, struct sprite_part part,
                               bool plain)
{
    vu tally = {0}, differing;
    for (int32_t row = 0; row < part.rows; row += LANES) {
        find_differing(mask, sprite, part, row, 1, plain, &differing);
        tally = tally_ones(tally, differing);
    }
    return (uint32_t)sum_tally(tally);
}

/* A carry-save adder (Harley and Seal) sums the two strips' bits, so that only the carries need
 * counting. Each is counted one step later, so that nothing waits for it. */
INLINE uint32_t count_in_two_strips(const hm_mask *mask, const hm_mask *sprite,
                                    struct sprite_part part, bool plain)
{
    vu tally = {0}, differing[2];
    find_differing(mask, sprite, part, 0, 2, plain, differing);
    vu sums = differing[0] ^ differing[1], carries = differing[0] & differing[1];
    for (int32_t row = LANES; row < part.rows; row += LANES) {
        find_differing(mask, sprite, part, row, 2, plain, differing);
        tally = tally_ones(tally, carries);
        const vu differ = differing[0] ^ differing[1];
        carries = (differing[0] & differing[1]) | (differ & sums);
        sums ^= differ;
    }
    tally = tally_ones(tally, carries);
    return (uint32_t)sum_tally(tally_ones(tally + tally, sums));
}

INLINE uint32_t count_differing(const hm_mask *mask, const hm_mask *sprite,
                                const struct placements *placements, size_t i, bool one_part,
                                bool plain)
{
    const int32_t rows = placements->rows[i], strips = placements->strips[i];
    if (rows <= 0)
        return 0;
    const struct sprite_part whole = {sprite->words + placements->sprite_word[i],
                                      mask->words + placements->mask_word[i], placements->shift[i],
                                      rows, placements->columns[i]};
    if (one_part)
        return strips == 2 ? count_in_two_strips(mask, sprite, whole, plain)
                           : count_in_strip(mask, sprite, whole, plain);
    uint32_t count = 0;
    for (int32_t k = 0; k < strips; k += 2) {
        for (int32_t row = 0; row < rows; row += PART_ROWS) {
            const struct sprite_part part = {whole.own + (ptrdiff_t)k * sprite->stride + row,
                                             whole.under + (ptrdiff_t)k * mask->stride + row,
                                             whole.shift, min_int(rows - row, PART_ROWS),
                                             k + 2 < strips ? UINT32_MAX : whole.columns};
            count += k + 1 < strips ? count_in_two_strips(mask, sprite, part, plain)
                                    : count_in_strip(mask, sprite, part, plain);
        }
    }
    return count;
}

INLINE void count_batch(const struct query *query, const struct placements *placements,
                        size_t count, bool one_part, uint32_t *restrict differing)
{
    const hm_mask *mask = query->mask, *sprite = query->sprite;
    if (!sprite->outside && !mask->outside)
        for (size_t i = 0; i < count; i++)
            differing[i] = count_differing(mask, sprite, placements, i, one_part, true);
    else
        for (size_t i = 0; i < count; i++)
            differing[i] = count_differing(mask, sprite, placements, i, one_part, false);
}

/* Most sprites are one part. Not inlining their loop keeps it from spilling registers. */
static NOINLINE void KERNEL(count_small_sprites)(const struct query *query,
                                                 const struct placements *placements, size_t count,
                                                 uint32_t *restrict differing)
{
    count_batch(query, placements, count, true, differing);
}

static uint32_t count_solid(const hm_mask *sprite)
{
    uint32_t count = 0;
    const hm_box own = sprite->bounds;
    for (int32_t strip = own.x / TILE; strip * TILE < box_right(own); strip++) {
        const uint32_t *rows = mask_strip(sprite, strip),
                       columns = strip_columns(strip, 0, sprite->width);
        for (int32_t y = own.y; y < box_bottom(own); y++)
            count += (uint32_t)ones_in(rows[y] & columns);
    }
    return count;
}

void KERNEL(overlap_exact)(const struct query *query)
{
    /* Copies, which no store to the answers can alias. */
    const hm_mask mask = *query->mask, sprite = *query->sprite;
    /* With a solid outside, count the sprite's pixels that lie on free ones and subtract, since
     * only the mask itself has any. */
    const uint32_t all = mask.outside ? count_solid(query->sprite) : 0;
    const hm_box own = sprite.bounds;
    const bool is_small = own.height <= PART_ROWS && own.x % TILE + own.width <= 2 * TILE;
    for (size_t first = 0; first < query->count; first += BATCH) {
        const size_t count = at_most_batch(query->count - first);
        struct placements placements;
        LIST(uint32_t, differing) = {0};
        vmask live[BATCH / LANES];
        for (size_t i = 0; i < count; i += LANES) {
            struct rows rows = load_rows(query, first + i);
            place_sprites(&mask, &sprite, &rows, &placements, i);
            live[i / LANES] = rows.live;
        }
        if (is_small)
            KERNEL(count_small_sprites)(query, &placements, count, differing);
        else
            count_batch(query, &placements, count, false, differing);
        for (size_t i = 0; i < count; i += LANES) {
            vi pixels = mask.outside ? (int32_t)all - load_i(differing + i) : load_i(differing + i);
            store_some(query->pixels + first + i, pick_i(live[i / LANES], pixels, splat_i(0)),
                       count - i);
        }
    }
}

INLINE vmask spans_meet(vi moved, int32_t size, int32_t other, int32_t other_size)
{
    return both(less_i(moved, splat_i(other + other_size + 1)),
                less_i(splat_i(other - size - 1), moved));
}

void KERNEL(overlap_bounds)(const struct query *query)
{
    const hm_box a = query->sprite->bounds, b = query->mask->bounds;
    const vmask have_bounds = first_lanes(box_is_empty(a) || box_is_empty(b) ? 0 : LANES);
    for (size_t i = 0; i < query->count; i += LANES) {
        struct rows rows = load_rows(query, i);
        vmask meet = both(spans_meet(floor_i(rows.x) + a.x, a.width, b.x, b.width),
                          spans_meet(floor_i(rows.y) + a.y, a.height, b.y, b.height));
        store_some(query->pixels + i, ones_where(both(both(rows.live, have_bounds), meet)),
                   query->count - i);
    }
}
