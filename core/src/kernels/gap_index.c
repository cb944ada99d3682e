/* Exact gaps from the index, a vector of points at a time.
 *
 * The corners of a point's pixel say about which column its nearest solid point is in. The runs of
 * the INDEX_WINDOW columns around that one give a candidate, and the candidate's excess over the
 * lower bound limits how far off the guess can be. If that stays within the window, the candidate
 * is the answer. It does not for a point about as near to two walls, which goes to the mask.
 */
#include "gap.h"

/* Each point's window, and what its candidate must stay below to be the answer. */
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
    const vi column = clamp_i(e.pixel.x + floor_i(e.toward_x + 0.5f) - INDEX_WINDOW / 2, 0,
                              terrain->width - INDEX_WINDOW);
    store_i(windows->offset + i, e.pixel.y * terrain->index_stride + column);
    store_i(windows->first + i, column - e.pixel.x);
    store(windows->left + i, e.left);
    store(windows->up + i, e.up);

    /* A solid point that beats the candidate exceeds the corners' own squared gaps, on a weighted
     * average, by less than the candidate exceeds `lower`. That bounds the slope of its squared
     * distance across the pixel, and so how far its x can be from `toward_x`. */
    vf to_left = e.toward_x - to_float(column - e.pixel.x);
    vf room = min_f(e.left * to_left, (1.0f - e.left) * ((float)INDEX_WINDOW - to_left));
    vmask inside = is_inside(terrain, load(gaps->x + i), load(gaps->y + i));
    vf proven_below = min_f(lower + 2.0f * room, splat(INDEX_FAR));
    store(windows->proven_below + i, pick(without(inside, e.solid), proven_below, splat(0)));

    vf guess = sqrt_f(e.corner) + PIXEL_DIAGONAL;
    guess = pick(both(inside, less(limit * limit, lower)), splat(INFINITY), guess);
    store(gaps->squared + i, pick(both(inside, e.solid), splat(0), guess));
}

INLINE vmask run_is_above(vi run, vf up)
{
    vi least_above = pick_i(at_most(up, splat(0.5f)), splat_i(RUN_EITHER), splat_i(RUN_ABOVE));
    return less_i(least_above - 1, run & 3);
}

INLINE struct candidate scan_window(const struct windows *windows, size_t i, bool locate)
{
    const vf left = load(windows->left + i), right = 1.0f - left;
    const vf up = load(windows->up + i), down = 1.0f - up;
    const vf first = to_float(load_i(windows->first + i));
    struct candidate best = {.squared = splat(INFINITY)};
#pragma GCC unroll 8
    for (int k = 0; k < INDEX_WINDOW; k++) {
        vi run = load_i((k < 4 ? windows->low_runs : windows->high_runs) + i) >> k % 4 * 8;
        vf dy = to_float((run >> 2 & 63) - 1) + pick(run_is_above(run, up), up, down);
        vf dx = max_f(first + (float)(k - 1) + right, (float)(-k - 1) - first + left);
        dx = max_f(dx, splat(0));
        dy = max_f(dy, splat(0));
        vf squared = dx * dx + dy * dy;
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
    vi away = best->run >> 2 & 63;
    vf top = to_float(floor_i(y) + pick_i(run_is_above(best->run, up), -away, away));
    vf left = to_float(floor_i(x) + load_i(windows->first + i) + best->column);
    store(gaps->nx + i, pick(buried, x, min_f(max_f(x, left), left + 1.0f)));
    store(gaps->ny + i, pick(buried, y, min_f(max_f(y, top), top + 1.0f)));
    /* When the point is just below its pixel's top or middle, rounding can make a solid pixel
     * above tie with the one below that the run names. */
    vf past = pick(less(splat(0.5f), up), up - 0.5f, up);
    return either(best->tied, less(past, splat(0x1p-16f)));
}

INLINE size_t list_rows(int32_t *rows, size_t count, const struct gaps *gaps, size_t i,
                        vmask settled)
{
    return list_lanes(rows, count, without(first_lanes(gaps->count - i), settled), i);
}

/* Answers what it can. It lists the other rows, with a guess for each, and returns how many. */
INLINE size_t answer_from_index(const struct terrain *terrain, struct gaps *gaps, int32_t *rows,
                                bool locate)
{
    const size_t count = gaps->count;
    struct corners corners;
    struct windows windows;
    fetch_corners(terrain, gaps, &corners);
    for (size_t i = 0; i < count; i += LANES)
        place_window(terrain, gaps, &corners, &windows, i);
    fetch(windows.low_runs, terrain->runs, windows.offset, count);
    fetch(windows.high_runs, terrain->runs + 4, windows.offset, count);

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

/* A block's clearance falls short of the gap within it by about this much. */
#define USUAL_SHORTFALL 10.0f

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

INLINE void find_gaps(const hm_mask *mask, const hm_index *index, struct gaps *gaps, bool locate)
{
    const struct terrain terrain = terrain_of(mask, index);
    LIST(int32_t, rows);
    size_t count = index ? answer_from_index(&terrain, gaps, rows, locate)
                         : answer_from_blocks(&terrain, gaps, rows);
    if (count > 0)
        KERNEL(gaps_on_mask)(mask, gaps, rows, count);
    for (size_t i = 0; locate && i < count; i++)
        if (gaps->squared[rows[i]] < gaps->limit[rows[i]] * gaps->limit[rows[i]])
            KERNEL(nearest_on_mask)(mask, gaps, rows[i], SEEK_SOLID);
}

void KERNEL(gaps)(const hm_mask *mask, const hm_index *index, struct gaps *gaps)
{
    find_gaps(mask, index, gaps, false);
}

void KERNEL(gaps_and_points)(const hm_mask *mask, const hm_index *index, struct gaps *gaps)
{
    find_gaps(mask, index, gaps, true);
}
