/* An exact Euclidean distance transform, separable as in Felzenszwalb and Huttenlocher's, but
 * measured to the edges of pixels.
 *
 * Two sweeps give each pixel its *upright* distance: to the nearest wall face in its own column,
 * and negative in a solid pixel. Anything nearer is a wall's corner, and a row has a corner to
 * consider only on a grid line where the upright distance changes. The lower envelope of those
 * corners' parabolas gives each a stretch of the row, which is filled a vector at a time. */
#include "kernel.h"
#include "mask.h"

INLINE float *field_row(const struct field_job *job, int32_t y)
{
    return (float *)(void *)(job->rows + y * job->stride);
}

/* The upright distance beyond the mask's edges. */
INLINE float upright_outside(const struct field_job *job)
{
    return job->mask->outside ? -INFINITY : INFINITY;
}

INLINE void reset_counts(const struct field_job *job)
{
    for (int32_t x = 0; x <= job->mask->width; x += LANES)
        store(job->counts + x, splat(upright_outside(job)));
}

/* Takes a sweep on to row `y`, and returns the distances back to the last face that it passed. */
INLINE vf sweep_columns(const struct field_job *job, int32_t x, int32_t y)
{
    const uint32_t word = job->mask->words[(x >> 5) * job->mask->stride + y];
    const vmask solid = is_odd(splat_i((int32_t)(word >> (x & 31))) >> lane_numbers());
    const vf before = load(job->counts + x);
    const vf count =
        pick(solid, min_f(before - 1.0f, splat(-0.5f)), max_f(before + 1.0f, splat(0.5f)));
    store(job->counts + x, count);
    return count;
}

/* The one of two distances that is nearer to 0, or 0 if their signs differ. */
INLINE vf nearer_to_zero(vf a, vf b)
{
    return max_f(min_f(a, b), min_f(max_f(a, b), splat(0)));
}

/* Joins the downward sweep with the upward one, whose distances the row holds. */
INLINE void find_upright(const struct field_job *job, int32_t y)
{
    const int32_t width = job->mask->width;
    const float *below = field_row(job, y), least = job->is_signed ? -INFINITY : 0;
    for (int32_t x = 0; x < width; x += LANES) {
        const vf upright =
            nearer_to_zero(sweep_columns(job, x, y), load_some_f(below + x, (size_t)(width - x)));
        store(job->upright + x, max_f(upright, splat(least)));
    }
    const vf outside = max_f(splat(upright_outside(job)), splat(least));
    job->upright[-1] = LANE(outside, 0);
    store(job->upright + width, outside);
}

INLINE size_t list_row_corners(const struct field_job *job)
{
    size_t count = 0;
    for (int32_t x = 0, width = job->mask->width; x <= width; x += LANES) {
        const vf left = load(job->upright + x - 1), right = load(job->upright + x);
        const vmask changes = either(less(left, right), less(right, left));
        append(job->heights + count, changes, nearer_to_zero(left, right));
        count = list_lanes(job->lines, count, changes, (size_t)x);
    }
    return count;
}

/* Drops each corner that is nowhere the nearest, because all along the row one of its two
 * neighbours, `apart` places away in the list, is nearer. Returns the new count. */
INLINE size_t drop_dominated_corners(const struct field_job *job, size_t count, size_t apart)
{
    const int32_t *lines = job->lines;
    const float *heights = job->heights;
    float *excess = job->squared;
    const size_t end = apart + (count - 2 * apart) / LANES * LANES;
    for (size_t i = apart; i < end; i += LANES) {
        const vf to_left = to_float(load_i(lines + i) - load_i(lines + i - apart));
        const vf to_right = to_float(load_i(lines + i + apart) - load_i(lines + i));
        const vf own = load(heights + i), left = load(heights + i - apart),
                 right = load(heights + i + apart);
        const vf over_left = (own - left) * (own + left) * to_right,
                 over_right = (own - right) * (own + right) * to_left;
        const vf allowed = to_left * to_right * (to_left + to_right);
        const vf rounding = (abs_f(over_left) + abs_f(over_right) + allowed) * 0x1p-20f;
        store(excess + i, over_left + over_right - allowed - rounding);
    }
    size_t kept = apart;
    for (size_t i = apart; i < end; i += LANES) {
        const vmask stays = at_most(load(excess + i), splat(0));
        append_i(job->lines + kept, stays, load_i(lines + i));
        append(job->heights + kept, stays, load(heights + i));
        kept += count_lanes(stays);
    }
    memmove(job->lines + kept, lines + end, (count - end) * sizeof *lines);
    memmove(job->heights + kept, heights + end, (count - end) * sizeof *heights);
    return kept + count - end;
}

/* Rough walls give a row far more corners than it keeps, and vectors drop them more cheaply than
 * the hull does. */
INLINE size_t thin_out_corners(const struct field_job *job, size_t count)
{
    for (size_t apart = 12; LANES > 1 && apart > 0; apart /= 3) {
        if (count < 2 * apart + LANES)
            continue;
        const size_t before = count;
        count = drop_dominated_corners(job, count, apart);
        if (before - count <= before / 16)
            break;
    }
    return count;
}

/* Keeps the corners that are the nearest somewhere along the row's line. As points (x, power),
 * those make the lower convex hull. Returns how many there are. */
INLINE size_t keep_nearest_corners(const struct field_job *job, size_t count)
{
    struct field_corner *kept = job->corners;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t x = job->lines[i], twice_height = (int64_t)(2 * job->heights[i]);
        const int64_t power = 4 * x * x + twice_height * twice_height;
        for (; size >= 2; size--) {
            const struct field_corner *a = &kept[size - 2], *b = &kept[size - 1];
            if ((b->power - a->power) * (x - b->x) < (power - b->power) * (b->x - a->x))
                break;
        }
        kept[size++] = (struct field_corner){job->lines[i], job->heights[i], power};
    }
    return size;
}

/* The first pixel whose centre is nearer to `b` than to `a`, which lies left of it. */
INLINE int32_t first_pixel_of(const struct field_corner *a, const struct field_corner *b,
                              int32_t width)
{
    const double halfway = (double)(b->power - a->power) / (8.0 * (b->x - a->x));
    return clamp_int((int64_t)(halfway + 0.5), 0, width);
}

/* A stretch's last vector runs over into the next stretch, which then overwrites it. */
INLINE void fill_stretches(const struct field_job *job, size_t count)
{
    const int32_t width = job->mask->width;
    const vf centres = to_float(lane_numbers()) + 0.5f;
    if (count == 0)
        job->corners[count++] = (struct field_corner){.height = INFINITY};
    /* The divisions are done first, so that a mispredicted loop over a stretch does not also wait
     * for one. */
    int32_t *ends = job->lines, x = 0;
    for (size_t i = 0; i + 1 < count; i++)
        ends[i] = first_pixel_of(&job->corners[i], &job->corners[i + 1], width);
    ends[count - 1] = width;
    for (size_t i = 0; i < count; i++) {
        const struct field_corner *corner = &job->corners[i];
        const int32_t end = ends[i];
        const float rise = corner->height * corner->height;
        vf across = centres + (float)(x - corner->x);
        do {
            store(job->squared + x, across * across + rise);
            across += (float)LANES;
            x += LANES;
        } while (x < end);
        x = end;
    }
}

INLINE void store_field_row(const struct field_job *job, int32_t y)
{
    float *row = field_row(job, y);
    for (int32_t x = 0, width = job->mask->width; x < width; x += LANES) {
        const vf upright = load(job->upright + x);
        const vf distance = sqrt_f(min_f(load(job->squared + x), upright * upright));
        store_some(row + x, as_bits(pick(less(upright, splat(0)), -distance, distance)),
                   (size_t)(width - x));
    }
}

void KERNEL(distance_field)(const struct field_job *arguments)
{
    /* Copies, which no store to the field can alias. */
    const hm_mask mask = *arguments->mask;
    struct field_job job = *arguments;
    job.mask = &mask;

    reset_counts(&job);
    for (int32_t y = mask.height - 1; y >= 0; y--)
        for (int32_t x = 0; x < mask.width; x += LANES)
            store_some(field_row(&job, y) + x, as_bits(sweep_columns(&job, x, y)),
                       (size_t)(mask.width - x));
    reset_counts(&job);
    for (int32_t y = 0; y < mask.height; y++) {
        find_upright(&job, y);
        const size_t count = thin_out_corners(&job, list_row_corners(&job));
        fill_stretches(&job, keep_nearest_corners(&job, count));
        store_field_row(&job, y);
    }
}
