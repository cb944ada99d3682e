/* Exact gaps for a list of points, a vector of them at a time. With an index, each point is tried
 * in a window (gap_window.h), then in a row of runs (gap_row.h), and then by the flanks if its gap
 * is long (gap_flanks.c). What is left, and every point without an index, is searched for on the
 * mask (gap_mask.c). */
#include "gap_row.h"
#include "gap_scan.h"
#include "gap_window.h"

/* Each point's window of runs. Its candidate is the answer if it is less than `proven_below`. */
struct windows {
    LIST(int32_t, offset); /* in `runs` */
    LIST(int32_t, first);  /* its first column, from the point's own */
    LIST(float, left);
    LIST(float, up);
    LIST(float, proven_below);
    LIST(int32_t, low_runs);
    LIST(int32_t, high_runs);
};

struct candidate {
    vf squared;
    vi column, run; /* of the pixel that gives it; the column is within the window */
    vmask tied;     /* with another column */
};

/* Leaves a guess at the gap in `squared`, or where the corners alone settle it, 0 or infinity. */
INLINE void place_window(const struct terrain *terrain, struct gaps *gaps,
                         const struct corners *corners, struct windows *windows, size_t i)
{
    const struct estimate e = estimate_gap(terrain, gaps, corners, i);
    const vf lower = e.lower - estimate_slack(&e), limit = load(gaps->limit + i);
    const vi column = window_start(terrain, &e);
    store_i(windows->offset + i, e.pixel.y * terrain->index_stride + column);
    store_i(windows->first + i, column - e.pixel.x);
    store(windows->left + i, e.left);
    store(windows->up + i, e.up);

    vmask inside = is_inside(terrain, load(gaps->x + i), load(gaps->y + i));
    vf proven_below = window_proof(&e, column);
    store(windows->proven_below + i, pick(without(inside, e.solid), proven_below, splat(0)));

    vf guess = sqrt_f(e.corner) + PIXEL_DIAGONAL;
    guess = pick(both(inside, less(limit * limit, lower)), splat(INFINITY), guess);
    store(gaps->squared + i, pick(both(inside, e.solid), splat(0), guess));
}

INLINE struct candidate scan_window(const struct windows *windows, size_t i, bool locate)
{
    const vf left = load(windows->left + i), up = load(windows->up + i);
    const vf first = to_float(load_i(windows->first + i));
    struct candidate best = {.squared = splat(INFINITY)};
    UNROLL(8)
    for (int k = 0; k < INDEX_WINDOW; k++) {
        vi run = load_i((k < 4 ? windows->low_runs : windows->high_runs) + i) >> k % 4 * 8;
        vf squared = squared_by_run(run, first, k, left, up);
        if (locate) {
            vmask better = less(squared, best.squared);
            best.tied = either(without(best.tied, better), equal(squared, best.squared));
            best.column = pick_i(better, splat_i(k), best.column);
            best.run = pick_i(better, run, best.run);
        }
        best.squared = min_f(best.squared, squared);
    }
    return best;
}

/* Stores the candidate's nearest point, and returns the lanes where another might tie with it. */
INLINE vmask store_point(struct gaps *gaps, const struct windows *windows, size_t i,
                         const struct candidate *best)
{
    const vf x = load(gaps->x + i), y = load(gaps->y + i), up = load(windows->up + i);
    const vmask buried = equal(load(gaps->squared + i), splat(0));
    const vi column = floor_i(x) + load_i(windows->first + i) + best->column;
    store(gaps->nx + i, pick(buried, x, into_pixels(x, column)));
    store(gaps->ny + i, pick(buried, y, into_pixels(y, floor_i(y) + rows_to_run(best->run, up))));
    return either(best->tied, run_may_tie(up));
}

INLINE size_t list_rows(int32_t *rows, size_t count, const struct gaps *gaps, size_t i,
                        vmask settled)
{
    return list_lanes(rows, count, without(first_lanes(gaps->count - i), settled), i);
}

INLINE size_t answer_from_windows(const hm_index *index, struct gaps *gaps, int32_t *rows,
                                  bool locate)
{
    const struct terrain terrain = terrain_of(index->mask, index);
    const size_t count = gaps->count;
    struct corners corners;
    struct windows windows;
    fetch_corners(&terrain, gaps, &corners);
    for (size_t i = 0; i < count; i += LANES)
        place_window(&terrain, gaps, &corners, &windows, i);
    fetch(windows.low_runs, terrain.runs, windows.offset, count);
    fetch(windows.high_runs, terrain.runs + 4, windows.offset, count);

    size_t open = 0;
    for (size_t i = 0; i < count; i += LANES) {
        struct candidate best = scan_window(&windows, i, locate);
        vmask proven = less(best.squared, load(windows.proven_below + i));
        if (locate)
            proven = without(proven, store_point(gaps, &windows, i, &best));
        vf guess = load(gaps->squared + i);
        store(gaps->squared + i, pick(proven, best.squared, guess));
        vmask known = either(equal(guess, splat(0)), equal(guess, splat(INFINITY)));
        open = list_rows(rows, open, gaps, i, either(proven, known));
    }
    return open;
}

/* Answers what it can. It lists the other rows, with a guess for each, and returns how many. It is
 * not inlined, so that its lists are off the stack when those rows are scanned. */
static NOINLINE size_t KERNEL(answer_from_index)(const hm_index *index, struct gaps *gaps,
                                                 int32_t *rows, bool locate)
{
    /* A constant gives each its own loops. */
    return locate ? answer_from_windows(index, gaps, rows, true)
                  : answer_from_windows(index, gaps, rows, false);
}

/* Answers what it can of the listed rows, whose `squared` holds no less than the gap itself. It
 * lists the `others`, and returns how many they are. */
INLINE size_t answer_from_rows(const hm_index *index, struct gaps *gaps, const int32_t *rows,
                               size_t count, int32_t *others)
{
    size_t other_count = 0;
    for (size_t k = 0; k < count; k++) {
        const int32_t i = rows[k];
        const float farthest = lesser_f(gaps->squared[i], gaps->limit[i]);
        if (farthest < ROW_COVERS && suits_row(index->mask, gaps->x[i], gaps->y[i], HALF_ROW))
            gaps->squared[i] =
                gap_by_row(index->mask, index, gaps->x[i], gaps->y[i], HALF_ROW).squared;
        else
            others[other_count++] = i;
    }
    return other_count;
}

INLINE size_t answer_from_blocks(const struct terrain *terrain, struct gaps *gaps, int32_t *rows)
{
    size_t open = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        vf clearance =
            block_clearance(terrain, pixels_at(terrain, load(gaps->x + i), load(gaps->y + i)));
        vmask beyond = less(load(gaps->limit + i), clearance);
        store(gaps->squared + i, pick(beyond, splat(INFINITY), clearance + USUAL_SHORTFALL));
        open = list_rows(rows, open, gaps, i, beyond);
    }
    return open;
}

/* Answers those of the listed rows that suit the flanks, and lists the others, which may be in
 * place. Returns how many those are. */
static NOINLINE size_t KERNEL(answer_from_flanks)(const hm_index *index, struct gaps *gaps,
                                                  const int32_t *rows, size_t count,
                                                  int32_t *others)
{
    LIST(int32_t, is_listed) = {0};
    for (size_t i = 0; i < count; i++)
        is_listed[rows[i]] = 1;
    struct gaps far;
    LIST(int32_t, far_rows);
    size_t far_count = 0, other_count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vf x = load(gaps->x + i), y = load(gaps->y + i), limit = load(gaps->limit + i);
        const vmask listed = is_odd(load_i(is_listed + i));
        const vmask suits = both(listed, suits_flanks(index, x, y, load(gaps->squared + i), limit));
        append(far.x + far_count, suits, x);
        append(far.y + far_count, suits, y);
        append(far.limit + far_count, suits, limit);
        far_count = list_lanes(far_rows, far_count, suits, i);
        other_count = list_lanes(others, other_count, without(listed, suits), i);
    }
    far.count = far_count;
    store(far.x + far_count, splat(0));
    store(far.y + far_count, splat(0));
    KERNEL(gaps_by_flanks)(index, &far);
    for (size_t i = 0; i < far_count; i++)
        gaps->squared[far_rows[i]] = far.squared[i];
    return other_count;
}

/* Answers the rows that the windows left open, trying the cheapest method first. */
INLINE void answer_leftovers(const hm_index *index, struct gaps *gaps, const int32_t *rows,
                             size_t count)
{
    LIST(int32_t, open);
    if (LANES > 1) {
        count = answer_from_rows(index, gaps, rows, count, open);
        rows = open;
    }
    if (count > 0)
        count = KERNEL(answer_from_flanks)(index, gaps, rows, count, open);
    if (count > 0)
        KERNEL(gaps_on_mask)(index->mask, gaps, open, count, SEEK_SOLID);
}

void KERNEL(gaps)(const hm_mask *mask, const hm_index *index, struct gaps *gaps, enum gap_task task)
{
    const bool locate = task == FIND_POINTS;
    const struct terrain terrain = terrain_of(mask, index);
    LIST(int32_t, rows);
    size_t count = 0;
    if (gaps->count <= FEW_ROWS) {
        store(gaps->squared, splat(INFINITY));
        for (size_t i = 0; i < gaps->count; i++) {
            const float x = gaps->x[i], y = gaps->y[i], limit = gaps->limit[i];
            if (locate)
                put_nearest(gaps, i, KERNEL(nearest_to)(mask, index, x, y, limit));
            else
                gaps->squared[i] = KERNEL(squared_gap_one)(mask, index, x, y, limit);
        }
#if LANES > 1 && !defined(BACKEND_simd128) /* WebAssembly cannot prefetch */
    } else if (task == FIND_SCATTERED_GAPS) {
        answer_leftovers(index, gaps, rows, KERNEL(answer_scattered)(index, gaps, rows));
#endif
    } else if (index) {
        count = KERNEL(answer_from_index)(index, gaps, rows, locate);
        answer_leftovers(index, gaps, rows, count);
    } else {
        count = answer_from_blocks(&terrain, gaps, rows);
        if (count > 0)
            KERNEL(gaps_on_mask)(mask, gaps, rows, count, SEEK_SOLID);
    }
    for (size_t i = 0; locate && i < count; i++)
        if (gaps->squared[rows[i]] < gaps->limit[rows[i]] * gaps->limit[rows[i]])
            locate_row(mask, index, gaps, rows[i], SEEK_SOLID);
}
