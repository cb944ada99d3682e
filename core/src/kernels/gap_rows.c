/* Exact gaps for points that are scattered over a large mask, by gap_row.h's distance transform
 * with software prefetching. The time there goes to cache misses. A row of runs takes fewer cache
 * lines than a window, from a table a third of the size, at addresses that are known ahead. The
 * mask's blocks say how long a row must be, and its tiles say which points are deep in a wall and
 * need none. */
#include "gap_row.h"
#include "gap_window.h"

#define ROWS_AHEAD 16

_Static_assert(CACHED_PIXELS / HM_MAX_SIDE >= 2 * HALF_ROW, "a large mask is as wide as a row");

/* Each point's row, and a list of the points that are `due` to have theirs scanned. */
struct row_scans {
    LIST(int32_t, run); /* of the point's pixel, in `runs` */
    LIST(int32_t, first);
    LIST(int32_t, half);
    LIST(float, left);
    LIST(float, up);
    LIST(int32_t, due);
};

/* Returns the lanes where a row may settle the gap. */
INLINE vmask lay_out_scans(const struct terrain *terrain, const struct gaps *gaps, size_t i,
                           vf clearance, struct row_scans *scans)
{
    const vf x = load(gaps->x + i), y = load(gaps->y + i);
    const struct pixels at = pixels_within(terrain, x, y);
    const vf farthest =
        min_f(load(gaps->limit + i) + 1.0f, max_f(clearance, splat(0)) + (SHORT_HALF_ROW - 1.0f));
    const vi half = min_i((floor_i(farthest) + 8) & -8, splat_i(HALF_ROW));
    store_i(scans->run + i, at.y * terrain->index_stride + at.x);
    store_i(scans->first + i,
            min_i(max_i(at.x - half, splat_i(-1)), terrain->width + 1 - 2 * half) - at.x);
    store_i(scans->half + i, half);
    store(scans->left + i, x - to_float(at.x));
    store(scans->up + i, y - to_float(at.y));
    return both(less(clearance, splat(ROW_COVERS)),
                both(is_inside(terrain, x, y), at_most(splat(1), min_f(x, y))));
}

INLINE void prefetch_scan(const uint8_t *runs, const struct row_scans *scans, int32_t i)
{
    const uint8_t *start = runs + scans->run[i] + scans->first[i];
    PREFETCH(start);
    PREFETCH(start + scans->half[i]);
    PREFETCH(start + 2 * scans->half[i] - 1);
}

INLINE void scan_due_rows(const uint8_t *runs, const struct row_scans *scans, size_t count,
                          float *squared)
{
    for (size_t k = 0; k < ROWS_AHEAD && k < count; k++)
        prefetch_scan(runs, scans, scans->due[k]);
    for (size_t k = 0; k < count; k++) {
        if (k + ROWS_AHEAD < count)
            prefetch_scan(runs, scans, scans->due[k + ROWS_AHEAD]);
        const int32_t i = scans->due[k];
        squared[i] = gap_of_row(scan_row(runs + scans->run[i], scans->first[i], scans->half[i],
                                         scans->left[i], scans->up[i]));
    }
}

size_t KERNEL(answer_scattered)(const hm_index *index, struct gaps *gaps, int32_t *others)
{
    const struct terrain terrain = terrain_of(index->mask, index);
    LIST(int32_t, offsets);
    LIST(int32_t, blocks);
    LIST(int32_t, tile_offsets);
    LIST(int32_t, contents);
    const struct level tiles = index->mask->levels[0];
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const struct pixels at = pixels_at(&terrain, load(gaps->x + i), load(gaps->y + i));
        store_i(offsets + i, block_offset(&terrain, at));
        store_i(tile_offsets + i, ((at.y >> 5) + 1) * tiles.width + (at.x >> 5) + 1);
    }
    fetch(blocks, terrain.clearance, offsets, gaps->count);
    fetch(contents, tiles.contents, tile_offsets, gaps->count);

    struct row_scans scans;
    vmask open[BATCH / LANES], due[BATCH / LANES];
    size_t count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vf clearance = clearance_of(load_i(blocks + i));
        const vmask beyond = less(load(gaps->limit + i), clearance);
        const vmask buried = is_zero(load_i(contents + i) & HAS_FREE);
        open[i / LANES] = without(first_lanes(gaps->count - i), either(beyond, buried));
        due[i / LANES] = both(open[i / LANES], lay_out_scans(&terrain, gaps, i, clearance, &scans));
        const vf guess = pick(beyond, splat(INFINITY), clearance + USUAL_SHORTFALL);
        store(gaps->squared + i, pick(buried, splat(0), guess));
        count = list_lanes(scans.due, count, due[i / LANES], i);
    }
    scan_due_rows(terrain.runs, &scans, count, gaps->squared);

    count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vf squared = load(gaps->squared + i), covered = splat(ROW_COVERS);
        const vmask in_row =
            either(less(squared, covered * covered), less(load(gaps->limit + i), covered));
        const vmask unsettled = without(open[i / LANES], both(due[i / LANES], in_row));
        store(gaps->squared + i,
              pick(both(unsettled, due[i / LANES]), splat(INDEX_RANGE), squared));
        count = list_lanes(others, count, unsettled, i);
    }
    return count;
}
