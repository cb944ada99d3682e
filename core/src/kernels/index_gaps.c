/* Builds or repairs an index's runs and corners: the two passes of a separable Euclidean distance
 * transform, capped at INDEX_RANGE. Most loops are plain ones over bytes and shorts, which the
 * compiler vectorises for each backend. */
#include "index.h"
#include "kernel.h"
#include "mask.h"

#define BAND_STRIPS 32 /* how many strips are swept down the mask together */
#define CORNERS_AT_ONCE 1024

#if HAS_GNU_C
#define SHORT_LANES (LANES > 1 ? 2 * LANES : 8)
typedef int16_t shorts __attribute__((vector_size(2 * SHORT_LANES)));
#else
#define SHORT_LANES 1
typedef int16_t shorts;
#endif

/* For each of 32 columns: the free pixels in a row up to and with this one, at most 1 +
 * INDEX_RANGE. */
INLINE void count_free(uint8_t *restrict counts, uint32_t solid)
{
    /* Each byte of the word is spread over eight, and each of those tests one bit of it. */
    static const uint8_t bits[TILE] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128,
                                       1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8_t bytes[TILE];
#if HAS_GNU_C
    typedef uint32_t words __attribute__((vector_size(TILE)));
    const words spread =
        (((words){0} + solid) >> (words){0, 0, 8, 8, 16, 16, 24, 24} & 0xff) * 0x01010101;
    memcpy(bytes, &spread, sizeof bytes);
#else
    for (int i = 0; i < TILE; i++)
        bytes[i] = (uint8_t)(solid >> (i & -8));
#endif
    for (int i = 0; i < TILE; i++)
        counts[i] = bytes[i] & bits[i] ? 0 : min_byte((uint8_t)(counts[i] + 1), 1 + INDEX_RANGE);
}

INLINE void join_counts(uint8_t *restrict runs, const uint8_t *restrict below, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        uint8_t side = (uint8_t)(RUN_EITHER + (runs[i] < below[i]) - (below[i] < runs[i]));
        const uint8_t quarters = (uint8_t)(4 * min_byte(runs[i], below[i]));
        runs[i] = (uint8_t)(quarters + min_byte(side, quarters));
    }
}

/* `band` lies within BAND_STRIPS strips. Counts go down it from above, then up it from below. */
static void KERNEL(index_runs)(hm_index *index, hm_box band)
{
    const hm_mask *mask = index->mask;
    const int32_t first = band.x >> 5, strips = ((box_right(band) - 1) >> 5) - first + 1;
    _Alignas(64) uint8_t counts[BAND_STRIPS * TILE];
    const uint8_t *own = counts + (band.x & 31);
    for (int pass = 0; pass < 2; pass++) {
        memset(counts, 1 + INDEX_RANGE, sizeof counts);
        for (int32_t i = -INDEX_RANGE; i < band.height; i++) {
            int32_t y = pass == 0 ? band.y + i : box_bottom(band) - 1 - i;
            if (y < -1 || y > mask->height)
                continue;
            const uint32_t *words = mask_strip(mask, first) + y;
            for (int32_t strip = 0; strip < strips; strip++)
                count_free(counts + strip * TILE, words[(ptrdiff_t)strip * mask->stride]);
            if (i < 0)
                continue;
            uint8_t *runs = index->runs + (ptrdiff_t)y * index->stride + band.x;
            if (pass == 0)
                memcpy(runs, own, (size_t)band.width);
            else
                join_counts(runs, own, band.width);
        }
    }
}

/* How far the grid line along a pixel's top is from the nearest solid pixel of its column. */
INLINE uint8_t from_top_line(uint8_t run)
{
    uint8_t reach = run >> 2, is_below = (run & 3) == RUN_BELOW;
    return (uint8_t)(reach - (reach > is_below ? !is_below : 0));
}

INLINE shorts load_shorts(const int16_t *from)
{
    shorts v;
    memcpy(&v, from, sizeof v);
    return v;
}

INLINE shorts lesser_shorts(shorts a, shorts b)
{
#if HAS_GNU_C
/* Clang vectorises the loop only once it is unrolled, and gcc does best without. */
#ifdef __clang__
    UNROLL(32)
#endif
    for (int i = 0; i < SHORT_LANES; i++)
        a[i] = (int16_t)(a[i] < b[i] ? a[i] : b[i]);
    return a;
#else
    return a < b ? a : b;
#endif
}

INLINE bool any_short(shorts truths)
{
#if LANES > 1
    return count_lanes(is_zero((vi)truths)) < LANES;
#elif HAS_GNU_C
    uint64_t halves[2];
    memcpy(halves, &truths, sizeof halves);
    return (halves[0] | halves[1]) != 0;
#else
    return truths != 0;
#endif
}

/* `squared` holds, for each corner of a grid line, the squared gap straight up or down. The search
 * to either side ends where nothing further out could be nearer. */
INLINE shorts least_along_line(const int16_t *squared)
{
    shorts least = load_shorts(squared), across = 1 + (shorts){0}, growth = 3 + (shorts){0};
    for (int k = 1; k < INDEX_RANGE && any_short(across < least);) {
        for (int end = k + 8; k < end; k++, across += growth, growth += 2) {
            shorts side = lesser_shorts(load_shorts(squared - k), load_shorts(squared + k));
            least = lesser_shorts(least, side + across);
        }
    }
    return least;
}

static void KERNEL(index_corners)(hm_index *index, int32_t left, int32_t count, int32_t y)
{
    enum { HALO = 64, SPAN = CORNERS_AT_ONCE + 2 * HALO + SHORT_LANES };
    const hm_mask *mask = index->mask;
    const uint8_t *runs = index->runs + (ptrdiff_t)y * index->stride;
    const int32_t span = count + 2 * HALO + SHORT_LANES, start = left - HALO - 1;

    uint8_t upright[SPAN + 1];
    memset(upright, mask->outside ? 0 : INDEX_RANGE, (size_t)span + 1);
    for (int32_t x = max_int(start, 0), end = min_int(start + span + 1, mask->width); x < end; x++)
        upright[x - start] = from_top_line(runs[x]);
    _Alignas(64) int16_t squared[SPAN], least[CORNERS_AT_ONCE];
    for (int32_t i = 0; i < span; i++) {
        int16_t nearer = min_byte(upright[i], upright[i + 1]);
        squared[i] = (int16_t)(nearer * nearer);
    }
    for (int32_t i = 0; i < count; i += SHORT_LANES) {
        shorts piece = least_along_line(squared + HALO + i);
        memcpy(least + i, &piece, sizeof piece);
    }

    uint16_t *restrict corners = index->corners + (ptrdiff_t)y * index->stride + left;
    for (int32_t i = 0; i < count; i++)
        corners[i] = (uint16_t)(runs[left + i] < 4 ? 0 : least[i] + 1);
}

/* The part of `box` that the tables have, border and all. */
static hm_box within_tables(const hm_mask *mask, hm_box box)
{
    return box_between(max_int(box.x, -1), max_int(box.y, -1),
                       min_int(box_right(box), mask->width + 1),
                       min_int(box_bottom(box), mask->height + 1));
}

void KERNEL(index_gaps)(hm_index *index, hm_box changed)
{
    hm_box box = within_tables(index->mask, box_grow(changed, 1, INDEX_RANGE + 1));
    for (int32_t x = box.x, end; x < box_right(box); x = end) {
        end = min_int((x & -TILE) + BAND_STRIPS * TILE, box_right(box));
        KERNEL(index_runs)(index, (hm_box){x, box.y, end - x, box.height});
    }
    box = within_tables(index->mask, box_grow(changed, INDEX_RANGE + 1, INDEX_RANGE + 1));
    for (int32_t y = box.y; y < box_bottom(box); y++)
        for (int32_t x = box.x; x < box_right(box); x += CORNERS_AT_ONCE)
            KERNEL(index_corners)(index, x, min_int(box_right(box) - x, CORNERS_AT_ONCE), y);
}
