/* The exact gap, which circle, distance, nearest and cast all rest on.
 *
 * It has one definition, so that every path gives the same bits. Along each axis, a point's
 * distance to a pixel is (the whole pixels between them) + (the distance to its own pixel's edge on
 * that side), or 0 in line with it. The squared gap is the least dx * dx + dy * dy over all solid
 * pixels. Every step of that is monotonic, so a search may pass over any pixel that lies behind
 * another, and over any region whose box is too far.
 */
#ifndef HM_GAP_H
#define HM_GAP_H

#include "direction.h"
#include "terrain.h"

struct gaps {
    size_t count;
    LIST(float, x);
    LIST(float, y);
    LIST(float, limit);
    /* The answer. For a gap beyond the limit: limit x limit or more, and any nx and ny. */
    LIST(float, squared);
    LIST(float, nx);
    LIST(float, ny);
};

/* A limit that takes in every gap that could round to `length` or less. */
INLINE vf limit_for(vf length)
{
    return length * (1 + 0x1p-20f) + 0x1p-20f;
}

/* Copies the points and limits of the listed rows to a list of their own. */
INLINE void select_gaps(const struct gaps *all, const int32_t *rows, size_t count,
                        struct gaps *some)
{
    some->count = count;
    store(some->x + count, splat(0));
    store(some->y + count, splat(0));
    store(some->limit + count, splat(0));
    for (size_t k = 0; k < count; k++) {
        some->x[k] = all->x[rows[k]];
        some->y[k] = all->y[rows[k]];
        some->limit[k] = all->limit[rows[k]];
    }
}

/* FIND_SCATTERED_GAPS gives the same as FIND_GAPS, for points that are scattered over a large
 * index. FIND_POINTS also fills in the nearest points. */
enum gap_task { FIND_GAPS, FIND_SCATTERED_GAPS, FIND_POINTS };

/* The lanes past `count`, up to a whole vector, must hold finite numbers. `index` may be NULL. */
void KERNEL(gaps)(const hm_mask *mask, const hm_index *index, struct gaps *gaps,
                  enum gap_task task);

/* A search takes the mask's words xor one of these, and looks for ones. */
#define SEEK_SOLID 0u
#define SEEK_FREE UINT32_MAX

/* Answers the listed rows on the mask alone. Their `squared` holds a guess at the gap itself. */
void KERNEL(gaps_on_mask)(const hm_mask *mask, struct gaps *gaps, const int32_t *rows, size_t count,
                          uint32_t seek);

/* The first step of FIND_SCATTERED_GAPS. It lists the `others` with a guess for each, and returns
 * how many they are. */
size_t KERNEL(answer_scattered)(const hm_index *index, struct gaps *gaps, int32_t *others);

/* As `gaps`, for points on a mask whose index has flanks. */
void KERNEL(gaps_by_flanks)(const hm_index *index, struct gaps *gaps);

/* One point's squared gap, as `gaps` would give it. */
float KERNEL(squared_gap_one)(const hm_mask *mask, const hm_index *index, float x, float y,
                              float limit);

struct nearest {
    float squared, x, y;
};

INLINE void put_nearest(struct gaps *gaps, size_t row, struct nearest nearest)
{
    gaps->squared[row] = nearest.squared;
    gaps->nx[row] = nearest.x;
    gaps->ny[row] = nearest.y;
}

/* One point's answer, as FIND_POINTS would give it. */
struct nearest KERNEL(nearest_to)(const hm_mask *mask, const hm_index *index, float x, float y,
                                  float limit);

/* As FIND_POINTS, but for a point in a solid pixel, where `solid` becomes 1, it finds the
 * nearest free square. */
void KERNEL(signed_gaps)(const hm_mask *mask, const hm_index *index, struct gaps *gaps,
                         int32_t *solid);

/* As FIND_POINTS, for points in solid pixels and their nearest free squares. */
void KERNEL(find_depths)(const hm_mask *mask, struct gaps *gaps);

/* Finds the nearest point once the squared gap is known. `index` may be NULL, and must be for
 * SEEK_FREE. */
struct nearest KERNEL(locate_nearest)(const hm_mask *mask, const hm_index *index, float x, float y,
                                      float squared, uint32_t seek);

INLINE void locate_row(const hm_mask *mask, const hm_index *index, struct gaps *gaps, int32_t row,
                       uint32_t seek)
{
    put_nearest(
        gaps, (size_t)row,
        KERNEL(locate_nearest)(mask, index, gaps->x[row], gaps->y[row], gaps->squared[row], seek));
}

/* Exact hm_circle, for circles whose gaps are known up to their radii. */
INLINE vmask circles_hit(const hm_mask *mask, const struct gaps *gaps, size_t i, vf r)
{
    const vmask hit = less(sqrt_f(load(gaps->squared + i)), r);
    const vmask points = both(first_lanes(gaps->count - i), equal(r, splat(0)));
    if (!any(points))
        return hit;
    const struct terrain terrain = terrain_of(mask, NULL);
    return either(hit,
                  is_solid(&terrain, pixels_at(&terrain, load(gaps->x + i), load(gaps->y + i))));
}

/* The direction from each nearest point to its query's, in the lanes where one was `found`. */
INLINE struct direction away_from_nearest(const struct gaps *gaps, size_t i, vmask found)
{
    return direction_of(pick(found, load(gaps->x + i) - load(gaps->nx + i), splat(0)),
                        pick(found, load(gaps->y + i) - load(gaps->ny + i), splat(0)));
}

/* An estimate of a point's gap from the gaps at the four corners of its pixel.
 *
 * For any one solid point s, |p - s|^2 - |p|^2 is linear in p. The squared gap is the least of
 * these, so it is concave once |p|^2 is subtracted, and bilinear interpolation between the corners
 * is a lower bound. Where all four corners have the same nearest point, it is exact. */
struct estimate {
    vf lower;              /* a lower bound on the squared gap, but for rounding */
    vf toward_x, toward_y; /* about where the nearest solid point is, from the pixel's corner */
    vf corner;             /* the squared gap of that corner, the top-left one */
    vf left, up;           /* from the pixel's edges to the point */
    struct pixels pixel;
    vmask solid;
};

/* The corners of each point's pixel, two to a word. They mean nothing for a point outside. */
struct corners {
    LIST(int32_t, top);
    LIST(int32_t, bottom);
};

INLINE struct pixels pixels_within(const struct terrain *terrain, vf x, vf y)
{
    return (struct pixels){clamp_i(floor_i(x), 0, terrain->width - 1),
                           clamp_i(floor_i(y), 0, terrain->height - 1)};
}

INLINE void fetch_corners(const struct terrain *terrain, const struct gaps *gaps,
                          struct corners *corners)
{
    LIST(int32_t, offsets);
    const size_t count = gaps->count;
    for (size_t i = 0; i < count; i += LANES) {
        struct pixels at = pixels_within(terrain, load(gaps->x + i), load(gaps->y + i));
        store_i(offsets + i, corner_offset(terrain, at));
    }
    fetch(corners->top, terrain->corners, offsets, count);
    fetch(corners->bottom, terrain->corners + terrain->index_stride, offsets, count);
}

INLINE struct estimate estimate_from(vf x, vf y, struct pixels pixel, vi top, vi bottom)
{
    struct estimate e = {.pixel = pixel};
    e.left = x - to_float(e.pixel.x);
    e.up = y - to_float(e.pixel.y);
    e.solid = is_zero(top & 0xffff);
    e.corner = squared_gap_of(top & 0xffff);
    vf top_right = squared_gap_of(top >> 16);
    vf down_left = squared_gap_of(bottom & 0xffff) - e.corner;
    vf twist = squared_gap_of(bottom >> 16) - top_right - down_left;
    vf slope_x = top_right - e.corner + twist * e.up;
    e.lower =
        e.corner + down_left * e.up + (slope_x - (1.0f - e.left)) * e.left - (1.0f - e.up) * e.up;
    e.toward_x = 0.5f - 0.5f * slope_x;
    e.toward_y = 0.5f - 0.5f * (down_left + twist * e.left);
    return e;
}

INLINE struct estimate estimate_gap(const struct terrain *terrain, const struct gaps *gaps,
                                    const struct corners *corners, size_t i)
{
    const vf x = load(gaps->x + i), y = load(gaps->y + i);
    return estimate_from(x, y, pixels_within(terrain, x, y), load_i(corners->top + i),
                         load_i(corners->bottom + i));
}

/* More than the rounding in `lower`, and in any squared distance near it. */
INLINE vf estimate_slack(const struct estimate *e)
{
    return (e->corner + 8.0f) * 0x1p-19f;
}

#endif
