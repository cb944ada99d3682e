/* Moves upright boxes. Most meet nothing, which a circle around the swept box shows, or else one
 * pass over its rows. The rest are walked from one grid line to the next. */
#include "circle.h"
#include "direction.h"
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

/* The furthest float at which the box does not yet cover the next pixel. */
INLINE float furthest_position(const struct box_axis *axis)
{
    if (axis->lead == axis->last_lead)
        return axis->end;
    const double touching = touching_position(axis);
    float position = (float)touching;
    if (axis->step < 0)
        return position;
    if (position > touching || position == (float)(axis->lead + 1))
        position = nextafterf(position, -INFINITY);
    return position > axis->start ? position : axis->start;
}

/* The pixel that the trailing face is in after a share of the move. */
INLINE int32_t trailing_pixel(const struct box_axis *axis, double share)
{
    float position = furthest_position(axis);
    const float on_course =
        (float)(axis->start + (share > 0 ? share : 0) * ((double)axis->end - axis->start));
    if (axis->normal == 0 && (axis->step < 0 ? on_course > position : on_course < position))
        position = on_course;
    const struct cover cover = cover_of(splat(position), splat(axis->size), axis->pixels);
    return axis->step < 0 ? LANE(cover.last, 0) : LANE(cover.first, 0);
}

/* Moves the leading face into the next pixel, or stops it there for good. */
INLINE void cross_line(const hm_mask *mask, struct box_axis *along, const struct box_axis *beside,
                       double share, bool upright)
{
    const int32_t ahead = along->lead + along->step, trail = trailing_pixel(beside, share);
    const int32_t low = min_int(trail, beside->lead), high = max_int(trail, beside->lead);
    if (upright ? has_solid(mask, ahead, low, ahead, high)
                : has_solid(mask, low, ahead, high, ahead)) {
        along->end = furthest_position(along);
        along->last_lead = along->lead;
        along->normal = (float)-along->step;
    } else {
        along->lead = ahead;
    }
}

/* A batch's boxes. They are copied, since the answers may overwrite the caller's. */
struct moving_boxes {
    LIST(float, x);
    LIST(float, y);
    LIST(float, end_x);
    LIST(float, end_y);
    LIST(int32_t, left); /* these four are the pixels that one test covers */
    LIST(int32_t, top);
    LIST(int32_t, right);
    LIST(int32_t, bottom);
};

static void KERNEL(walk_box)(const struct query *query, const struct moving_boxes *boxes, size_t i,
                             size_t row)
{
    const hm_mask *mask = query->mask;
    struct box_axis x = box_axis_of(boxes->x[i], query->width[row], boxes->end_x[i], mask->width);
    struct box_axis y = box_axis_of(boxes->y[i], query->height[row], boxes->end_y[i], mask->height);
    while (x.lead != x.last_lead || y.lead != y.last_lead) {
        const double across = next_crossing(&x), down = next_crossing(&y);
        /* At a tie x goes first, so that it is y that meets a convex corner. */
        if (across <= down)
            cross_line(mask, &x, &y, across, true);
        else
            cross_line(mask, &y, &x, down, false);
    }
    query->end_x[row] = x.end + 0.0f;
    query->end_y[row] = y.end + 0.0f;
    query->nx[row] = x.normal;
    query->ny[row] = y.normal;
}

/* Answers as if nothing were in the way, and finds the circles around the swept boxes. */
INLINE void start_boxes(const struct query *query, const struct terrain *terrain, size_t first,
                        size_t i, struct moving_boxes *boxes, struct circles *circles,
                        bool *all_valid)
{
    struct rows rows = load_moves(query, first + i, all_valid);
    const vf width = load_checked(query, query->width, first + i, 0, &rows, all_valid);
    const vf height = load_checked(query, query->height, first + i, 0, &rows, all_valid);
    store(boxes->x + i, rows.x);
    store(boxes->y + i, rows.y);
    store(boxes->end_x + i, rows.x + rows.dx);
    store(boxes->end_y + i, rows.y + rows.dy);
    store_unhindered_moves(query, first + i, &rows);
    put_circles(terrain, circles, i, rows.live, rows.x + 0.5f * (width + rows.dx),
                rows.y + 0.5f * (height + rows.dy),
                0.5f * length_of(width + abs_f(rows.dx), height + abs_f(rows.dy)));
}

/* Sets the pixels to test: those of the box where it starts, or of all that it `sweeps`. */
INLINE void cover_boxes(const struct query *query, size_t first, size_t count,
                        struct moving_boxes *boxes, bool sweeps)
{
    for (size_t i = 0; i < count; i += LANES) {
        vf width = load_column(query->width, first + i, query->count);
        vf height = load_column(query->height, first + i, query->count);
        width = pick(is_length(width), width, splat(0));
        height = pick(is_length(height), height, splat(0));
        struct cover x = cover_of(load(boxes->x + i), width, query->mask->width);
        struct cover y = cover_of(load(boxes->y + i), height, query->mask->height);
        const struct cover end_x =
            sweeps ? cover_of(load(boxes->end_x + i), width, query->mask->width) : x;
        const struct cover end_y =
            sweeps ? cover_of(load(boxes->end_y + i), height, query->mask->height) : y;
        store_i(boxes->left + i, min_i(x.first, end_x.first));
        store_i(boxes->top + i, min_i(y.first, end_y.first));
        store_i(boxes->right + i, max_i(x.last, end_x.last));
        store_i(boxes->bottom + i, max_i(y.last, end_y.last));
    }
}

INLINE bool covers_solid(const hm_mask *mask, const struct moving_boxes *boxes, int32_t i)
{
    return has_solid(mask, boxes->left[i], boxes->top[i], boxes->right[i], boxes->bottom[i]);
}

bool KERNEL(box_move_exact)(const struct query *arguments)
{
    const struct query query = *arguments;
    const hm_mask mask = *query.mask;
    const struct terrain terrain = terrain_of(query.mask, query.index);
    bool all_valid = true;
    for (size_t first = 0; first < query.count; first += BATCH) {
        const size_t count = at_most_batch(query.count - first);
        struct moving_boxes boxes;
        struct circles circles;
        for (size_t i = 0; i < count; i += LANES)
            start_boxes(&query, &terrain, first, i, &boxes, &circles, &all_valid);
        fetch_circles(&terrain, &circles, count);
        LIST(int32_t, open);
        size_t near_wall = 0, hindered = 0, walking = 0;
        for (size_t i = 0; i < count; i += LANES)
            near_wall =
                list_lanes(open, near_wall, estimate_touch(&terrain, &circles, i).possible, i);

        cover_boxes(&query, first, count, &boxes, true);
        for (size_t k = 0; k < near_wall; k++) {
            const int32_t i = open[hindered] = open[k];
            hindered += covers_solid(&mask, &boxes, i);
        }
        cover_boxes(&query, first, count, &boxes, false);
        for (size_t k = 0; k < hindered; k++) {
            const int32_t i = open[walking] = open[k];
            query.end_x[first + (size_t)i] = boxes.x[i] + 0.0f;
            query.end_y[first + (size_t)i] = boxes.y[i] + 0.0f;
            walking += !covers_solid(&mask, &boxes, i);
        }
        for (size_t k = 0; k < walking; k++)
            KERNEL(walk_box)(arguments, &boxes, (size_t)open[k], first + (size_t)open[k]);
    }
    return all_valid;
}
