/* The sampled test of a circle against a mask. */
#include "circle.h"
#include "plan.h"

/* With fewer samples than this, fetching them one by one is quicker than loading a patch. */
#define PATCH_SAMPLES 8

/* The circles of one batch that are near enough to a wall to need sampling. */
struct rings {
    LIST(float, x);
    LIST(float, y);
    LIST(float, r);
    LIST(int32_t, row);
    size_t count;
};

/* A circle in each lane. */
static void KERNEL(ring_gathered)(const struct query *query, struct rings *rings, uint8_t *hit)
{
    const struct terrain terrain = terrain_of(query->mask, NULL);
    const hm_plan plan = *query->plan;
    store(rings->x + rings->count, splat(0));
    store(rings->y + rings->count, splat(0));
    store(rings->r + rings->count, splat(0));
    for (size_t i = 0; i < rings->count; i += LANES) {
        vf x = load(rings->x + i), y = load(rings->y + i), r = load(rings->r + i);
        vi solid = {0};
        for (int32_t k = 0; k < plan.samples; k++) {
            solid |=
                solid_bit(&terrain, pixels_at(&terrain, x + r * plan.cos[k], y + r * plan.sin[k]));
            if (LANES == 1 && LANE(solid, 0) & 1)
                break;
        }
        for (size_t lane = 0; lane < LANES && i + lane < rings->count; lane++)
            hit[rings->row[i + lane]] = LANE(solid, lane) & 1;
    }
}

#ifdef HAS_LOOKUP32
/* The circles that fit a patch of 32 x 32 pixels. The patch is held in registers, with a sample in
 * each lane, so nothing is gathered. */
struct patches {
    LIST(int32_t, row);
    size_t count;
    /* By row of the batch. */
    LIST(int32_t, top);
    LIST(int32_t, word);
    LIST(uint32_t, columns); /* those that come from the patch's first strip */
};

INLINE vmask add_patches(const struct terrain *terrain, struct patches *patches, size_t i,
                         const struct rows *rows, vmask open)
{
    vi left = floor_i(rows->x - rows->r), top = floor_i(rows->y - rows->r);
    vi extent = max_i(floor_i(rows->x + rows->r) - left, floor_i(rows->y + rows->r) - top);
    vi held_left = clamp_i(left, -TILE, terrain->width - 1);
    vi held_top = clamp_i(top, -TILE, terrain->height);
    vmask fits = both(both(open, less_i(extent, splat_i(TILE))),
                      both(equal_i(left, held_left), equal_i(top, held_top)));
    store_i(patches->top + i, top);
    store_i(patches->word + i, (held_left >> 5) * terrain->strip_stride + held_top);
    store_i(patches->columns + i, (vi)((vu)splat_i(-1) << (vu)(left & 31)));
    append_i(patches->row + patches->count, fits, lane_numbers() + (int32_t)i);
    patches->count += count_lanes(fits);
    return fits;
}

static void KERNEL(ring_in_patches)(const struct query *query, const struct patches *patches,
                                    size_t first)
{
    const hm_plan plan = *query->plan;
    const float *xs = query->x + first, *ys = query->y + first, *rs = query->r + first;
    const uint32_t *words = query->mask->words;
    const int32_t stride = query->mask->stride;
    uint8_t *hit = query->hit + first;
    for (size_t i = 0, count = patches->count; i < count; i++) {
        const int32_t row = patches->row[i], top = patches->top[row];
        const uint32_t *strip = words + patches->word[row], columns = patches->columns[row];
        const float x = xs[row], y = ys[row], r = rs[row];
        /* Every column keeps its bit, x mod 32, whichever strip it comes from. */
        vu patch[TILE / LANES];
        for (int k = 0; k < TILE / LANES; k++)
            patch[k] = ((vu)load_i(strip + k * LANES) & columns) |
                       ((vu)load_i(strip + stride + k * LANES) & ~columns);
        vu solid = {0};
        for (int32_t k = 0; k < plan.samples; k += LANES) {
            vi column = floor_i(x + r * load(plan.cos + k)),
               line = floor_i(y + r * load(plan.sin + k));
            solid |= lookup32(patch, line - top) >> (vu)(column & 31);
        }
        hit[row] = any(is_odd((vi)solid));
    }
}
#endif

bool KERNEL(circle_ring)(const struct query *arguments)
{
    const struct query query = *arguments;
    const struct terrain terrain = terrain_of(query.mask, query.index);
    bool all_valid = true;
    for (size_t first = 0; first < query.count; first += BATCH) {
        struct rings rings;
        rings.count = 0;
#ifdef HAS_LOOKUP32
        struct patches patches;
        patches.count = 0;
#endif
        for (size_t i = 0; i < at_most_batch(query.count - first); i += LANES) {
            struct rows rows = load_rows(&query, first + i, &all_valid);
            vmask open = without(rows.live, judge_circles(&terrain, &rows).clear);
            store_hits(&query, first + i, first_lanes(0));
#ifdef HAS_LOOKUP32
            if (query.plan->samples >= PATCH_SAMPLES)
                open = without(open, add_patches(&terrain, &patches, i, &rows, open));
#endif
            append(rings.x + rings.count, open, rows.x);
            append(rings.y + rings.count, open, rows.y);
            append(rings.r + rings.count, open, rows.r);
            append_i(rings.row + rings.count, open, lane_numbers() + (int32_t)i);
            rings.count += count_lanes(open);
        }
#ifdef HAS_LOOKUP32
        KERNEL(ring_in_patches)(arguments, &patches, first);
#endif
        KERNEL(ring_gathered)(arguments, &rings, query.hit + first);
    }
    return all_valid;
}
