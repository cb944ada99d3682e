/* An exact gap from a few columns of the index, by following the gradient of its distance field.
 *
 * The gaps at the corners of a point's pixel say roughly which column the nearest solid point is
 * in. The runs of a window of columns around that one give a candidate. How far the candidate is
 * above the lower bound limits how wrong the column can be, and if that stays within the window,
 * the candidate is the answer. This fails for a point that is about as near to two walls. */
#ifndef HM_GAP_WINDOW_H
#define HM_GAP_WINDOW_H

#include "gap.h"

INLINE vi window_start(const struct terrain *terrain, const struct estimate *e)
{
    return clamp_i(e->pixel.x + floor_i(e->toward_x + 0.5f) - INDEX_WINDOW / 2, 0,
                   terrain->width - INDEX_WINDOW);
}

/* A window's candidate is the answer if its squared distance is less than this.
 *
 * Take any solid point that is nearer than the candidate. Averaged over the pixel's corners, its
 * squared distance exceeds their squared gaps by less than the candidate exceeds the lower bound.
 * That bounds the slope of its squared distance across the pixel, and so how far its x can be from
 * `toward_x`. */
INLINE vf window_proof(const struct estimate *e, vi start)
{
    const vf to_left = e->toward_x - to_float(start - e->pixel.x);
    const vf room = min_f(e->left * to_left, (1.0f - e->left) * (INDEX_WINDOW - to_left));
    return min_f(e->lower - estimate_slack(e) + 2.0f * room, splat(INDEX_FAR));
}

INLINE vmask run_is_above(vi run, vf up)
{
    vi least_above = pick_i(at_most(up, splat(0.5f)), splat_i(RUN_EITHER), splat_i(RUN_ABOVE));
    return less_i(least_above - 1, run & 3);
}

/* From a point's row down to the pixel that a run names. */
INLINE vi rows_to_run(vi run, vf up)
{
    return pick_i(run_is_above(run, up), -(run >> 2 & 63), run >> 2 & 63);
}

/* When a point is just below its pixel's top or middle, rounding can make a solid pixel above tie
 * with the one below that the run names. */
INLINE vmask run_may_tie(vf up)
{
    return less(pick(less(splat(0.5f), up), up - 0.5f, up), splat(0x1p-16f));
}

/* The squared distance to the pixel that a run names, `first` + k columns from the point's own. */
INLINE vf squared_by_run(vi run, vf first, int k, vf left, vf up)
{
    /* Picking between integers takes no branch in scalar code. */
    const vi to_edge = pick_i(run_is_above(run, up), as_bits(up), as_bits(1.0f - up));
    const vf dy = to_float((run >> 2 & 63) - 1) + from_bits(to_edge);
    const vf dx = max_f(
        max_f(first + (float)(k - 1) + (1.0f - left), left - (first + (float)(k + 1))), splat(0));
    return dx * dx + max_f(dy, splat(0)) * max_f(dy, splat(0));
}

/* A block's clearance falls short of the gap within it by about this much. */
#define USUAL_SHORTFALL 10.0f

/* Whether the flanks would find a gap sooner than a scan of the mask. */
INLINE vmask suits_flanks(const hm_index *index, vf x, vf y, vf guess, vf limit)
{
    const struct terrain terrain = terrain_of(index->mask, index);
    const vf least = splat(index->flanks ? LONG_GAP : INFINITY);
    return both(is_inside(&terrain, x, y), less(least, min_f(guess, limit)));
}

#endif
