/* Exact gaps from the index, a vector of points at a time.
 *
 * The corners of a point's pixel say about which column its nearest solid point is in. The runs of
 * the INDEX_WINDOW columns around that one give a candidate, and the candidate's excess over the
 * lower bound limits how far off the guess can be. If that stays within the window, the candidate
 * is the answer. It does not for a point about as near to two walls, which goes to the mask.
 */
#include "gap.h"

struct candidate {
    vf squared;
    vi column, run; /* of the pixel that gives it */
    vmask tied;     /* with another column */
};

INLINE vmask run_is_above(vi run, vf up)
{
    return less_i(pick_i(at_most(up, splat(0.5f)), splat_i(RUN_BELOW), splat_i(RUN_EITHER)),
                  run & 3);
}

INLINE struct candidate scan_window(const struct terrain *terrain, const struct estimate *e,
                                    vi first, bool locate)
{
    const vi start = e->pixel.y * terrain->index_stride + first;
    const vf right = 1.0f - e->left, down = 1.0f - e->up, offset = to_float(first - e->pixel.x);
    struct candidate best = {.squared = splat(INFINITY)};
#pragma GCC unroll 2
    for (int word = 0; word < INDEX_WINDOW; word += 4) {
        vi runs = gather(terrain->runs, start + word);
#pragma GCC unroll 4
        for (int i = word; i < word + 4; i++, runs >>= 8) {
            vf dy = to_float((runs >> 2 & 63) - 1) + pick(run_is_above(runs, e->up), e->up, down);
            vf dx = max_f(offset + (float)(i - 1) + right, (float)(-i - 1) - offset + e->left);
            dx = max_f(dx, splat(0));
            dy = max_f(dy, splat(0));
            vf squared = dx * dx + dy * dy;
            if (locate) {
                vmask better = less(squared, best.squared);
                best.tied = either(without(best.tied, better), equal(squared, best.squared));
                best.column = pick_i(better, first + i, best.column);
                best.run = pick_i(better, runs, best.run);
            }
            best.squared = min_f(best.squared, squared);
        }
    }
    return best;
}

/* A solid point at least as near as the candidate exceeds the corners' own by `excess` at most,
 * on a weighted average. That bounds the slope of its distance across the pixel, and so its x. */
INLINE vmask window_suffices(const struct estimate *e, vi first, vf squared)
{
    vf excess = 0.5f * (squared - e->lower + estimate_slack(e));
    vf room_left = e->toward_x - to_float(first - e->pixel.x);
    vf room = min_f(e->left * room_left, (1.0f - e->left) * (INDEX_WINDOW - room_left));
    return both(less(excess, room), less(squared, splat(INDEX_FAR)));
}

/* Stores the candidate's nearest point, and returns the lanes where another might tie with it. */
INLINE vmask store_point(struct gaps *gaps, size_t i, const struct estimate *e,
                         const struct candidate *best)
{
    vi away = best->run >> 2 & 63;
    vf top = to_float(e->pixel.y + pick_i(run_is_above(best->run, e->up), -away, away));
    vf left = to_float(best->column), x = load(gaps->x + i), y = load(gaps->y + i);
    store(gaps->nx + i, pick(e->solid, x, min_f(max_f(x, left), left + 1.0f)));
    store(gaps->ny + i, pick(e->solid, y, min_f(max_f(y, top), top + 1.0f)));
    /* Just past these two heights, a pixel above can tie with the one below that the run names. */
    vf past = pick(less(splat(0.5f), e->up), e->up - 0.5f, e->up);
    return either(best->tied, less(past, splat(0x1p-16f)));
}

/* Answers what it can of one vector. For the lanes that it returns, it leaves a guess. */
INLINE vmask answer_from_index(const struct terrain *terrain, struct gaps *gaps, size_t i,
                               bool locate)
{
    vf x = load(gaps->x + i), y = load(gaps->y + i), limit = load(gaps->limit + i);
    struct estimate e = estimate_gap(terrain, x, y);
    vi first = e.pixel.x + floor_i(e.toward_x + 0.5f) - INDEX_WINDOW / 2;
    first = clamp_i(first, 0, terrain->width - INDEX_WINDOW);
    struct candidate best = scan_window(terrain, &e, first, locate);

    vmask proven = window_suffices(&e, first, best.squared);
    if (locate)
        proven = without(proven, store_point(gaps, i, &e, &best));
    vmask beyond = less(limit * limit, e.lower - estimate_slack(&e));
    vmask settled = both(is_inside(terrain, x, y), either(either(proven, beyond), e.solid));
    vf squared = pick(e.solid, splat(0), pick(proven, best.squared, splat(INFINITY)));
    store(gaps->squared + i, pick(settled, squared, sqrt_f(e.corner) + PIXEL_DIAGONAL));
    return without(first_lanes(gaps->count - i), settled);
}

/* A block's clearance falls short of the gap within it by about this much. */
#define USUAL_SHORTFALL 10.0f

INLINE vmask answer_from_blocks(const struct terrain *terrain, struct gaps *gaps, size_t i)
{
    vf clearance =
        block_clearance(terrain, pixels_at(terrain, load(gaps->x + i), load(gaps->y + i)));
    vmask beyond = less(load(gaps->limit + i), clearance);
    store(gaps->squared + i, pick(beyond, splat(INFINITY), clearance + USUAL_SHORTFALL));
    return without(first_lanes(gaps->count - i), beyond);
}

INLINE void find_gaps(const hm_mask *mask, const hm_index *index, struct gaps *gaps, bool locate)
{
    const struct terrain terrain = terrain_of(mask, index);
    LIST(int32_t, rows);
    size_t count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        vmask open = index ? answer_from_index(&terrain, gaps, i, locate)
                           : answer_from_blocks(&terrain, gaps, i);
        append_i(rows + count, open, lane_numbers() + (int32_t)i);
        count += count_lanes(open);
    }
    if (count > 0)
        KERNEL(gaps_on_mask)(mask, gaps, rows, count);
    for (size_t i = 0; locate && i < count; i++)
        if (gaps->squared[rows[i]] < INFINITY)
            KERNEL(nearest_on_mask)(mask, gaps, rows[i]);
}

void KERNEL(gaps)(const hm_mask *mask, const hm_index *index, struct gaps *gaps)
{
    find_gaps(mask, index, gaps, false);
}

void KERNEL(gaps_and_points)(const hm_mask *mask, const hm_index *index, struct gaps *gaps)
{
    find_gaps(mask, index, gaps, true);
}
