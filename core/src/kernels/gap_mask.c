/* Exact gaps from the mask alone, by an expanding search: a list of points goes through scans of
 * growing radius, and then down the quadtree. */
#include "gap_scan.h"

/* How many scans ahead to fetch a large mask's rows. */
#define PREFETCH_AHEAD 4

INLINE void prefetch_near(const hm_mask *mask, int32_t x, int32_t y, int32_t radius)
{
    const int32_t words = (radius + TILE - 1) / TILE;
    if (x < words * TILE || x >= mask->width - words * TILE || y < radius ||
        y >= mask->height - radius)
        return;
    const uint32_t *top = mask_strip(mask, x / TILE - words) + (y - radius);
    for (int32_t strip = 0; strip <= 2 * words; strip++, top += mask->stride)
        for (int32_t row = 0; row <= 2 * radius; row += 16)
            PREFETCH(top + row);
}

/* Rows that are yet to be answered. */
struct open_rows {
    LIST(int32_t, row);
    struct gaps gaps; /* whose `squared` holds a guess at each gap itself */
};

/* Scans every row whose guess is within `radius`. The other rows, and those whose gap proves
 * larger, stay listed; returns how many. All scans of a pass take the same path, so no branch is
 * mispredicted. */
INLINE size_t scan_all_within(const hm_mask *shared, struct gaps *gaps, struct open_rows *open,
                              size_t count, int32_t radius, uint32_t seek)
{
    /* A copy of what a scan reads, which no store to the lists can alias. */
    const hm_mask copy = {shared->width, shared->height, .tiles_x = shared->tiles_x,
                          .stride = shared->stride, .words = shared->words};
    const hm_mask *mask = &copy;
    const vf covered = splat((float)(radius - 1));
    LIST(int32_t, due);
    LIST(int32_t, columns);
    LIST(int32_t, rows);
    LIST(float, squared);
    LIST(float, left);
    LIST(float, right);
    LIST(float, up);
    LIST(float, down);
    size_t due_count = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = load(open->gaps.x + i), y = load(open->gaps.y + i);
        const vi column = floor_i(x), row = floor_i(y);
        store_i(columns + i, column);
        store_i(rows + i, row);
        store(left + i, x - to_float(column));
        store(right + i, to_float(column + 1) - x);
        store(up + i, y - to_float(row));
        store(down + i, to_float(row + 1) - y);
        store(squared + i, splat(NAN));
        vmask within =
            less(min_f(load(open->gaps.squared + i), load(open->gaps.limit + i)), covered);
        within = both(within, first_lanes(count - i));
        due_count = list_lanes(due, due_count, within, i);
    }
    if (due_count == 0)
        return count;

    for (size_t k = 0; k < due_count; k++) {
        const int32_t i = due[k];
        if (mask_is_large(mask) && k + PREFETCH_AHEAD < due_count)
            prefetch_near(mask, columns[due[k + PREFETCH_AHEAD]], rows[due[k + PREFETCH_AHEAD]],
                          radius);
        struct gap_search search = {mask, seek, .across = {columns[i], left[i], right[i]},
                                    .down = {rows[i], up[i], down[i]}};
        const float least = scan_near(&search, radius, false);
        squared[i] = least;
        gaps->squared[open->row[i]] = least;
    }

    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vf least = load(squared + i), limit = load(open->gaps.limit + i);
        const vmask scanned = equal(least, least);
        vmask done = either(less(least, covered * covered), both(scanned, less(limit, covered)));
        vmask stays = without(first_lanes(count - i), done);
        append_i(open->row + kept, stays, load_i(open->row + i));
        append(open->gaps.x + kept, stays, load(open->gaps.x + i));
        append(open->gaps.y + kept, stays, load(open->gaps.y + i));
        append(open->gaps.squared + kept, stays, load(open->gaps.squared + i));
        append(open->gaps.limit + kept, stays, limit);
        kept += count_lanes(stays);
    }
    return kept;
}

/* Whether the quadtree shows that the widest scan would find nothing. */
INLINE bool is_beyond_scans(const hm_mask *mask, float x, float y, uint32_t seek)
{
    const int level = 1, shift = 6, sought = seek == SEEK_FREE ? HAS_FREE : HAS_SOLID;
    const struct level *nodes = &mask->levels[level];
    /* A square this far to each side takes in most of the scan's circle. */
    const int32_t reach = ROW_SCAN_RADIUS * 3 / 4, column = (int32_t)x + TILE,
                  row = (int32_t)y + TILE;
    int contents = 0;
    for (int32_t down = -reach; down <= reach; down += 1 << shift) {
        const uint8_t *line =
            nodes->contents + clamp_int((row + down) >> shift, 0, nodes->height - 1) * nodes->width;
        for (int32_t across = -reach; across <= reach; across += 1 << shift)
            contents |= line[clamp_int((column + across) >> shift, 0, nodes->width - 1)];
    }
    return !(contents & sought);
}

INLINE void scan_listed(const hm_mask *mask, struct gaps *gaps, const int32_t *rows, size_t count,
                        uint32_t seek)
{
    struct open_rows open;
    select_gaps(gaps, rows, count, &open.gaps);
    store(open.gaps.squared + count, splat(0));
    for (size_t i = 0; i < count; i++) {
        open.row[i] = rows[i];
        open.gaps.squared[i] = gaps->squared[rows[i]];
    }
    /* A constant radius unrolls the scan. */
    count = scan_all_within(mask, gaps, &open, count, 16, seek);
    count = scan_all_within(mask, gaps, &open, count, 32, seek);
    count = scan_all_within(mask, gaps, &open, count, 48, seek);
    count = scan_all_within(mask, gaps, &open, count, 64, seek);
    for (size_t i = 0; i < count; i++)
        if (open.gaps.squared[i] > PROBE_GAP &&
            is_beyond_scans(mask, open.gaps.x[i], open.gaps.y[i], seek))
            open.gaps.squared[i] = INFINITY;
    for (int32_t radius = 96; radius <= ROW_SCAN_RADIUS; radius += 32)
        count = scan_all_within(mask, gaps, &open, count, radius, seek);
    for (size_t i = 0; i < count; i++) {
        struct gap_search search = search_from(mask, gaps, open.row[i], seek);
        search.squared = open.gaps.limit[i] * open.gaps.limit[i];
        KERNEL(scan_far)(&search);
        gaps->squared[open.row[i]] = search.squared;
    }
}

void KERNEL(gaps_on_mask)(const hm_mask *mask, struct gaps *gaps, const int32_t *rows, size_t count,
                          uint32_t seek)
{
    /* A constant gives each its own loops. */
    if (seek == SEEK_SOLID)
        scan_listed(mask, gaps, rows, count, SEEK_SOLID);
    else
        scan_listed(mask, gaps, rows, count, SEEK_FREE);
}
