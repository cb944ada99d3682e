/* What box-move and walk share: the pixels that a box covers, and its way from one grid line to the
 * next. */
#ifndef HM_BOX_MOVE_H
#define HM_BOX_MOVE_H

#include "rows.h"
#include "window.h"

/* The pixels that a box covers on one axis. All those beyond an edge of the mask count as one. */
struct cover {
    vi first, last;
};

/* A box with no size covers the pixel that it is in. */
INLINE struct cover cover_of(vf start, vf size, int32_t pixels)
{
    const vi first = floor_i(start), last = max_i(~floor_i(-(start + size)), first);
    return (struct cover){clamp_i(first, -1, pixels), clamp_i(last, -1, pixels)};
}

/* One axis of a box that is being walked. */
struct box_axis {
    float start, size, end;
    int32_t pixels;          /* of the mask */
    int32_t step;            /* 1 or -1 */
    int32_t lead, last_lead; /* the pixel that the leading face is in, now and at the end */
    float normal;
};

INLINE struct box_axis box_axis_of(float start, float size, float end, int32_t pixels)
{
    const struct cover from = cover_of(splat(start), splat(size), pixels);
    const struct cover to = cover_of(splat(end), splat(size), pixels);
    if (end < start)
        return (struct box_axis){
            start, size, end, pixels, -1, LANE(from.first, 0), LANE(to.first, 0), 0};
    return (struct box_axis){start, size, end, pixels, 1, LANE(from.last, 0), LANE(to.last, 0), 0};
}

/* The position at which the leading face touches the next pixel. */
INLINE double touching_position(const struct box_axis *axis)
{
    return axis->step < 0 ? axis->lead : axis->lead + 1.0 - axis->size;
}

/* The share of the move after which that happens; infinite if it does not. */
INLINE double next_crossing(const struct box_axis *axis)
{
    if (axis->lead == axis->last_lead)
        return INFINITY;
    return (touching_position(axis) - axis->start) / ((double)axis->end - axis->start);
}

/* The furthest float at which a box of that size does not yet cover `pixel`. */
INLINE float place_before(int32_t pixel, float size)
{
    const double touching = (double)pixel - size;
    const float place = (float)touching;
    return place > touching || place == (float)pixel ? nextafterf(place, -INFINITY) : place;
}

/* How far the box can go without covering the next pixel. */
INLINE float furthest_position(const struct box_axis *axis)
{
    if (axis->lead == axis->last_lead)
        return axis->end;
    return axis->step < 0 ? (float)axis->lead
                          : greater_f(place_before(axis->lead + 1, axis->size), axis->start);
}

/* Where the box is after a share of the move. */
INLINE float position_after(const struct box_axis *axis, double share)
{
    const float position = furthest_position(axis);
    const float on_course =
        (float)(axis->start + (share > 0 ? share : 0) * ((double)axis->end - axis->start));
    return axis->normal == 0 && (axis->step < 0 ? on_course > position : on_course < position)
               ? on_course
               : position;
}

/* The pixel that the trailing face is in at a position. */
INLINE int32_t trailing_pixel(const struct box_axis *axis, float position)
{
    const struct cover cover = cover_of(splat(position), splat(axis->size), axis->pixels);
    return axis->step < 0 ? LANE(cover.last, 0) : LANE(cover.first, 0);
}

/* Stops the leading face for good, short of the next pixel. */
INLINE void stop_axis(struct box_axis *axis)
{
    axis->end = furthest_position(axis);
    axis->last_lead = axis->lead;
    axis->normal = (float)-axis->step;
}

/* Whether a platform has an upper face on a grid line, in the columns from `left` to `right`. */
INLINE bool has_upper_face(const hm_mask *platforms, int32_t left, int32_t right, int32_t line)
{
    uint32_t faces = 0;
    for (int32_t x = left; platforms && x <= right; x += TILE)
        faces |= mask_bits(platforms, x, line) & ~mask_bits(platforms, x, line - 1) &
                 first_columns(right + 1 - x);
    return faces != 0;
}

/* Moves the leading face into the next pixel, or stops it. */
INLINE void cross_line(const hm_mask *mask, const hm_mask *platforms, struct box_axis *along,
                       const struct box_axis *beside, double share, bool upright)
{
    const int32_t ahead = along->lead + along->step,
                  trail = trailing_pixel(beside, position_after(beside, share));
    const int32_t low = min_int(trail, beside->lead), high = max_int(trail, beside->lead);
    if (upright ? has_solid(mask, ahead, low, ahead, high)
                : has_solid(mask, low, ahead, high, ahead) ||
                      (along->step > 0 && has_upper_face(platforms, low, high, ahead)))
        stop_axis(along);
    else
        along->lead = ahead;
}

INLINE bool has_lines_left(const struct box_axis *x, const struct box_axis *y)
{
    return x->lead != x->last_lead || y->lead != y->last_lead;
}

/* Returns the share of the move at which it met the line. `platforms` may be NULL. */
INLINE double cross_next_line(const hm_mask *mask, const hm_mask *platforms, struct box_axis *x,
                              struct box_axis *y)
{
    const double across = next_crossing(x), down = next_crossing(y);
    /* At a tie x goes first, so that it is y that meets a convex corner. */
    if (across <= down) {
        cross_line(mask, NULL, x, y, across, true);
        return across;
    }
    cross_line(mask, platforms, y, x, down, false);
    return down;
}

/* A batch's boxes, or those of them that are near a wall. They are copied, since the answers may
 * overwrite the caller's. */
struct moving_boxes {
    LIST(float, x);
    LIST(float, y);
    LIST(float, width);
    LIST(float, height);
    LIST(float, dx);
    LIST(float, dy);
    LIST(int32_t, row);
};

/* The pixels that one test covers for each box. */
struct covers {
    LIST(int32_t, left);
    LIST(int32_t, top);
    LIST(int32_t, right);
    LIST(int32_t, bottom);
};

INLINE struct rows load_boxes(const struct query *query, size_t first, size_t i,
                              struct moving_boxes *boxes, bool *all_valid)
{
    struct rows rows = load_moves(query, first + i, all_valid);
    const vf width = load_checked(query, query->width, first + i, 0, &rows, all_valid);
    const vf height = load_checked(query, query->height, first + i, 0, &rows, all_valid);
    store(boxes->x + i, rows.x);
    store(boxes->y + i, rows.y);
    store(boxes->width + i, width);
    store(boxes->height + i, height);
    store(boxes->dx + i, rows.dx);
    store(boxes->dy + i, rows.dy);
    return rows;
}

INLINE void store_move(const struct query *query, size_t row, hm_move_end end)
{
    query->end_x[row] = end.x + 0.0f;
    query->end_y[row] = end.y + 0.0f;
    query->nx[row] = end.nx;
    query->ny[row] = end.ny;
}

INLINE void put_covers(struct covers *covers, size_t i, struct cover x, struct cover y)
{
    store_i(covers->left + i, x.first);
    store_i(covers->top + i, y.first);
    store_i(covers->right + i, x.last);
    store_i(covers->bottom + i, y.last);
}

INLINE struct cover cover_both(struct cover a, struct cover b)
{
    return (struct cover){min_i(a.first, b.first), max_i(a.last, b.last)};
}

/* The pixels of a vector of boxes where they start, and all that they sweep. */
INLINE void cover_boxes(const hm_mask *mask, const struct moving_boxes *boxes, size_t i,
                        struct covers *start, struct covers *swept)
{
    const vf width = load(boxes->width + i), height = load(boxes->height + i);
    const vf left = load(boxes->x + i), top = load(boxes->y + i);
    const struct cover x = cover_of(left, width, mask->width);
    const struct cover y = cover_of(top, height, mask->height);
    put_covers(start, i, x, y);
    put_covers(swept, i, cover_both(x, cover_of(left + load(boxes->dx + i), width, mask->width)),
               cover_both(y, cover_of(top + load(boxes->dy + i), height, mask->height)));
}

INLINE bool covers_solid(const hm_mask *mask, const struct covers *covers, int32_t i)
{
    return has_solid(mask, covers->left[i], covers->top[i], covers->right[i], covers->bottom[i]);
}

/* A few floats at a box's faces. A caller who stores its centre rounds them by less. */
INLINE float face_rounding(float place, float size)
{
    return (fabsf(place) + size) * 0x1p-21f;
}

/* Shifts box `i` out of its wall by the least amount along one axis, up to half its size. False if
 * that will not free it. */
bool KERNEL(free_box)(const hm_mask *mask, struct moving_boxes *boxes, size_t i);

#endif
