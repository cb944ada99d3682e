/* The sampled test of a circle: points around its rim are looked up in the mask, unless the broad
 * phase shows that no wall is near. */
#include "circle.h"
#include "plan.h"

/* Samples the listed rows of a batch, with a circle in each lane. */
static void KERNEL(ring_gathered)(const struct query *query, const struct circles *circles,
                                  int32_t *rows, size_t count, uint8_t *hit)
{
    const struct terrain terrain = terrain_of(query->mask, NULL);
    const hm_plan plan = *query->plan;
    store_i(rows + count, splat_i(rows[0]));
    for (size_t i = 0; i < count; i += LANES) {
        const vi offset = load_i(rows + i) * (int32_t)sizeof(float);
        const vf x = from_bits(gather(circles->x, offset)),
                 y = from_bits(gather(circles->y, offset));
        const vf r = from_bits(gather(circles->r, offset));
        vi solid = {0};
        for (int32_t k = 0; k < plan.samples; k++) {
            solid |=
                solid_bit(&terrain, pixels_at(&terrain, x + r * plan.cos[k], y + r * plan.sin[k]));
            if (LANES == 1 && LANE(solid, 0) & 1)
                break;
        }
        for (size_t lane = 0; lane < LANES; lane++)
            hit[rows[i + lane]] = LANE(solid, lane) & 1;
    }
}

#ifdef HAS_LOOKUP32
/* The circles that fit a patch of 32 x 32 pixels. The patch is held in registers, with a sample in
 * each lane, so nothing is gathered. */
struct patches {
    size_t count;
    LIST(int32_t, row);
    /* By row of the batch. */
    LIST(int32_t, top);
    LIST(int32_t, word);
    LIST(uint32_t, columns); /* those that come from the patch's first strip */
};

INLINE vmask add_patches(const struct terrain *terrain, const struct circles *circles,
                         struct patches *patches, size_t i, vmask open)
{
    const vf x = load(circles->x + i), y = load(circles->y + i), r = load(circles->r + i);
    vi left = floor_i(x - r), top = floor_i(y - r);
    vi extent = max_i(floor_i(x + r) - left, floor_i(y + r) - top);
    vi held_left = clamp_i(left, -TILE, terrain->width - 1);
    vi held_top = clamp_i(top, -TILE, terrain->height);
    vmask fits = both(both(open, less_i(extent, splat_i(TILE))),
                      both(equal_i(left, held_left), equal_i(top, held_top)));
    store_i(patches->top + i, top);
    store_i(patches->word + i, (held_left >> 5) * terrain->strip_stride + held_top);
    store_i(patches->columns + i, (vi)((vu)splat_i(-1) << (vu)(left & 31)));
    patches->count = list_lanes(patches->row, patches->count, fits, i);
    return fits;
}

INLINE void sample_patches(const struct query *query, const struct circles *circles,
                           const struct patches *patches, uint8_t *restrict hit, int32_t vectors)
{
    const float *cosines = query->plan->cos, *sines = query->plan->sin;
    const uint32_t *words = query->mask->words;
    const ptrdiff_t stride = query->mask->stride;
    for (size_t i = 0, count = patches->count; i < count; i++) {
        const int32_t row = patches->row[i], top = patches->top[row];
        const uint32_t *strip = words + patches->word[row];
        const vu columns = patches->columns[row] + (vu){0};
        const float x = circles->x[row], y = circles->y[row], r = circles->r[row];
        /* Merges the two strips without shifting, so that column x is always bit x mod 32. */
        vu patch[TILE / LANES];
        for (int k = 0; k < TILE / LANES; k++) {
            vu second = (vu)load_i(strip + stride + k * LANES);
            patch[k] = second ^ (((vu)load_i(strip + k * LANES) ^ second) & columns);
        }
        vu solid = {0};
        for (int32_t k = 0; k < vectors * LANES; k += LANES) {
            vi column = floor_i(x + r * load(cosines + k)), line = floor_i(y + r * load(sines + k));
            solid |= lookup32(patch, line - top) >> (vu)(column & 31);
        }
        hit[row] = any(is_odd((vi)solid));
    }
}

static void KERNEL(ring_in_patches)(const struct query *query, const struct circles *circles,
                                    const struct patches *patches, uint8_t *hit)
{
    /* A constant count keeps the directions in registers, which gains up to 1.16. */
    const int32_t vectors = (query->plan->samples + LANES - 1) / LANES;
    if (vectors == 1)
        sample_patches(query, circles, patches, hit, 1);
    else if (vectors == 2)
        sample_patches(query, circles, patches, hit, 2);
    else if (vectors == 3)
        sample_patches(query, circles, patches, hit, 3);
    else
        sample_patches(query, circles, patches, hit, vectors);
}
#endif

void KERNEL(circle_ring)(const struct query *arguments)
{
    const struct query query = *arguments;
    /* A cache miss in the index costs more than the ring that it might save. */
    const struct terrain terrain =
        terrain_of(query.mask, may_miss_cache(&query) ? NULL : query.index);
    for (size_t first = 0; first < query.count; first += BATCH) {
        const size_t count = at_most_batch(query.count - first);
        struct circles circles;
        LIST(int32_t, rows);
        size_t listed = 0;
#ifdef HAS_LOOKUP32
        struct patches patches;
        patches.count = 0;
#endif
        look_up_circles(&query, &terrain, first, count, &circles);
        for (size_t i = 0; i < count; i += LANES) {
            vmask open = estimate_touch(&terrain, &circles, i).possible;
#ifdef HAS_LOOKUP32
            if (query.plan->samples >= PATCH_SAMPLES)
                open = without(open, add_patches(&terrain, &circles, &patches, i, open));
#endif
            listed = list_lanes(rows, listed, open, i);
        }
        memset(query.hit + first, 0, count);
#ifdef HAS_LOOKUP32
        KERNEL(ring_in_patches)(arguments, &circles, &patches, query.hit + first);
#endif
        if (listed > 0)
            KERNEL(ring_gathered)(arguments, &circles, rows, listed, query.hit + first);
    }
}
