/* What box-move and walk share: the pixels that a box covers, and its way from one grid line to the
 * next. */
#ifndef HM_BOX_MOVE_H
#define HM_BOX_MOVE_H

#include "rows.h"
#include "window.h"

/* In pixels. A longer leap would look at more pixels beside its way than it saves. */
#define LONGEST_LEAP 128.0f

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
    int32_t trail;           /* the pixel that the trailing face was in when last looked at */
    int32_t lead, last_lead; /* the pixel that the leading face is in, now and at the end */
    float normal;
};

INLINE struct box_axis box_axis_of(float start, float size, float end, int32_t pixels)
{
    const struct cover from = cover_of(splat(start), splat(size), pixels);
    const struct cover to = cover_of(splat(end), splat(size), pixels);
    const int32_t first = LANE(from.first, 0), last = LANE(from.last, 0);
    if (end < start)
        return (struct box_axis){start, size, end, pixels, -1, last, first, LANE(to.first, 0), 0};
    return (struct box_axis){start, size, end, pixels, 1, first, last, LANE(to.last, 0), 0};
}

INLINE int32_t lines_left(const struct box_axis *axis)
{
    return (axis->last_lead - axis->lead) * axis->step;
}

/* The share of the move after which the leading face leaves a pixel; infinite for its last. */
INLINE double leaves_pixel(const struct box_axis *axis, int32_t pixel)
{
    if (pixel == axis->last_lead)
        return INFINITY;
    const double touching = axis->step < 0 ? pixel : pixel + 1.0 - axis->size;
    return (touching - axis->start) / ((double)axis->end - axis->start);
}

INLINE double next_crossing(const struct box_axis *axis)
{
    return leaves_pixel(axis, axis->lead);
}

/* The furthest float at which a box of that size does not yet cover `pixel`. */
INLINE float place_before(int32_t pixel, float size)
{
    const double touching = (double)pixel - size;
    const float place = (float)touching;
    if (!(place > touching || place == (float)pixel))
        return place;
    /* As nextafterf toward minus infinity. A call would make the callers spill their registers. */
    const int32_t bits = LANE(as_bits(splat(place)), 0);
    return LANE(from_bits(splat_i(place > 0 ? bits - 1 : (bits | INT32_MIN) + 1)), 0);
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

/* The upper faces of platforms, which may be NULL, on a grid line, in 32 columns from `left` on. */
INLINE uint32_t upper_faces(const hm_mask *platforms, int32_t left, int32_t line)
{
    return platforms ? mask_bits(platforms, left, line) & ~mask_bits(platforms, left, line - 1) : 0;
}

/* Whether a row has a solid pixel or a platform's upper face, in the columns from `left` to
 * `right`. */
INLINE bool has_floor(const hm_mask *mask, const hm_mask *platforms, int32_t left, int32_t right,
                      int32_t row)
{
    uint32_t solid = 0;
    for (int32_t x = left; x <= right; x += TILE)
        solid |= (mask_bits(mask, x, row) | upper_faces(platforms, x, row)) &
                 first_columns(right + 1 - x);
    return solid != 0;
}

INLINE bool is_blocked(const hm_mask *mask, const hm_mask *platforms, const struct box_axis *along,
                       const struct box_axis *beside, bool upright)
{
    const int32_t ahead = along->lead + along->step;
    const int32_t low = min_int(beside->trail, beside->lead),
                  high = max_int(beside->trail, beside->lead);
    return upright ? has_solid(mask, ahead, low, ahead, high)
                   : has_floor(mask, along->step > 0 ? platforms : NULL, low, high, ahead);
}

/* Moves the leading face into the next pixel, or stops it. Where the other axis's trailing face has
 * got to is slow to work out, and matters only if something is in the way. */
INLINE void cross_line(const hm_mask *mask, const hm_mask *platforms, struct box_axis *along,
                       struct box_axis *beside, double share, bool upright)
{
    if (is_blocked(mask, platforms, along, beside, upright)) {
        beside->trail = trailing_pixel(beside, position_after(beside, share));
        if (USUALLY(is_blocked(mask, platforms, along, beside, upright))) {
            stop_axis(along);
            return;
        }
    }
    along->lead += along->step;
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

/* Takes both axes past the lines that they meet in about `stride` pixels, or before they can meet a
 * wall. Returns whether there were any. */
bool KERNEL(leap)(const hm_mask *mask, const hm_mask *platforms, struct box_axis axes[2],
                  float stride);

/* Sweeps a free box until it has made its move, or else until it lands if it `has_feet`. */
INLINE hm_move_end sweep_box(const hm_mask *mask, const hm_mask *platforms, bool has_feet,
                             const float place[2], const float size[2], float dx, float dy)
{
    struct box_axis x = box_axis_of(place[0], size[0], place[0] + dx, mask->width);
    struct box_axis y = box_axis_of(place[1], size[1], place[1] + dy, mask->height);
    float stride = LONGEST_LEAP / 2;
    for (int32_t lines, next_leap = INT32_MAX; (lines = lines_left(&x) + lines_left(&y)) > 0;) {
        if (lines >= LEAP_LINES && lines <= next_leap) {
            /* Copies, so that the axes themselves can stay in registers. */
            struct box_axis axes[2] = {x, y};
            const bool leapt = KERNEL(leap)(mask, platforms, axes, stride);
            x = axes[0];
            y = axes[1];
            stride = leapt ? lesser_f(2 * stride, LONGEST_LEAP) : greater_f(stride / 4, LEAP_LINES);
            next_leap = leapt ? lines : lines - LEAP_LINES;
            if (lines_left(&x) + lines_left(&y) == 0)
                break;
        }
        const double share = cross_next_line(mask, platforms, &x, &y);
        if (has_feet && y.normal < 0)
            return (hm_move_end){position_after(&x, share), y.end, x.normal, y.normal};
    }
    return (hm_move_end){x.end, y.end, x.normal, y.normal};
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

/* The pixels of a batch's boxes where they start, where they would end, and all that they sweep. */
struct box_covers {
    struct covers start, end, swept;
};

INLINE struct rows load_boxes(const struct query *query, size_t first, size_t i,
                              struct moving_boxes *boxes)
{
    struct rows rows = load_moves(query, first + i);
    const vf width = load_checked(query, query->width, first + i, 0, &rows);
    const vf height = load_checked(query, query->height, first + i, 0, &rows);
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

INLINE void cover_boxes(const hm_mask *mask, const struct moving_boxes *boxes, size_t i,
                        struct box_covers *covers)
{
    const vf width = load(boxes->width + i), height = load(boxes->height + i);
    const vf left = load(boxes->x + i), top = load(boxes->y + i);
    const struct cover x = cover_of(left, width, mask->width);
    const struct cover y = cover_of(top, height, mask->height);
    const struct cover end_x = cover_of(left + load(boxes->dx + i), width, mask->width);
    const struct cover end_y = cover_of(top + load(boxes->dy + i), height, mask->height);
    put_covers(&covers->start, i, x, y);
    put_covers(&covers->end, i, end_x, end_y);
    put_covers(&covers->swept, i, cover_both(x, end_x), cover_both(y, end_y));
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

/* Shifts a box out of its wall by the least amount along one axis, up to half its size. False if
 * that will not free it, and then it stays. */
bool KERNEL(free_box)(const hm_mask *mask, float place[2], const float size[2]);

#endif
