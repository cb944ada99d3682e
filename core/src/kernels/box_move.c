/* Swept axis-aligned boxes. A bounding circle, and then a test of all the pixels that a box sweeps,
 * show that most meet nothing. The others are walked from one grid line to the next, as in a DDA. A
 * box that starts in a wall is shifted out of it first. */
#include "box_move.h"

#include "circle.h"
#include "direction.h"

/* The pixels from `first` to `last`, in x and then in y. */
struct pixel_span {
    int32_t first[2], last[2];
};

INLINE struct pixel_span span_of(const hm_mask *mask, const float place[2], const float size[2])
{
    const struct cover x = cover_of(splat(place[0]), splat(size[0]), mask->width);
    const struct cover y = cover_of(splat(place[1]), splat(size[1]), mask->height);
    return (struct pixel_span){{LANE(x.first, 0), LANE(y.first, 0)},
                               {LANE(x.last, 0), LANE(y.last, 0)}};
}

/* The tight box around the solid pixels of a span. With none, its `last` is before its `first`. */
INLINE struct pixel_span solid_within(const hm_mask *mask, struct pixel_span span)
{
    struct pixel_span solid = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (int32_t x = span.first[0]; x <= span.last[0]; x += TILE) {
        const struct window window = window_at(mask, x);
        vi columns = {0};
        for (int32_t y = span.first[1]; y <= span.last[1]; y += LANES) {
            const vi rows = pick_i(
                first_lanes((size_t)(span.last[1] + 1 - y)),
                (vi)(window_rows(window, y) & first_columns(span.last[0] + 1 - x)), splat_i(0));
            const unsigned lanes = lane_bits(without(first_lanes(LANES), is_zero(rows)));
            columns |= rows;
            if (lanes) {
                solid.first[1] = min_int(solid.first[1], y + zeros_below(lanes));
                solid.last[1] = max_int(solid.last[1], y + 31 - zeros_above(lanes));
            }
        }
        uint32_t bits = 0;
        for (int lane = 0; lane < LANES; lane++)
            bits |= (uint32_t)LANE(columns, lane);
        if (bits) {
            solid.first[0] = min_int(solid.first[0], x + zeros_below(bits));
            solid.last[0] = x + 31 - zeros_above(bits);
        }
    }
    return solid;
}

/* Takes a face that is only a rounding past a grid line back onto it. A box that rests in a corner
 * can be that far into both walls, and then no shift along one axis would free it. */
INLINE float back_onto_line(float place, float size)
{
    const float rounding = face_rounding(place, size), end = place + size;
    const float first_line = ceilf(place), last_line = floorf(end);
    if (place < first_line && first_line - place <= rounding && first_line < end)
        return first_line;
    if (last_line < end && end - last_line <= rounding && place < last_line)
        return place_before((int32_t)last_line, size);
    return place;
}

/* After a shift of up to half its size, a box still covers the half that leads, so its other face
 * must come to lie against the box around the solid pixels that it covers. That leaves one place to
 * try each way. */
NOINLINE bool KERNEL(free_box)(const hm_mask *mask, struct moving_boxes *boxes, size_t i)
{
    const float size[2] = {boxes->width[i], boxes->height[i]};
    const float start[2] = {back_onto_line(boxes->x[i], size[0]),
                            back_onto_line(boxes->y[i], size[1])};
    const struct pixel_span solid = solid_within(mask, span_of(mask, start, size));
    boxes->x[i] = start[0];
    boxes->y[i] = start[1];
    if (solid.last[0] < solid.first[0])
        return true;
    /* The ways are up, down, left and right. Bit k of `open` is set while way k may work. */
    double shifts[4];
    unsigned open = 0;
    UNROLL(4)
    for (int way = 0; way < 4; way++) {
        const int axis = way < 2;
        const float most = greater_f(0.5f * size[axis], face_rounding(start[axis], size[axis]));
        shifts[way] = way % 2 ? solid.last[axis] + 1.0 - start[axis]
                              : (double)start[axis] + size[axis] - solid.first[axis];
        open |= (unsigned)(shifts[way] <= most) << way;
    }
    while (open) {
        int way = zeros_below(open);
        UNROLL(3)
        for (int other = 1; other < 4; other++)
            way = (open >> other & (shifts[other] < shifts[way])) ? other : way;
        const int axis = way < 2;
        float place[2] = {start[0], start[1]};
        place[axis] =
            way % 2 ? (float)(solid.last[axis] + 1) : place_before(solid.first[axis], size[axis]);
        const struct pixel_span span = span_of(mask, place, size);
        if (!has_solid(mask, span.first[0], span.first[1], span.last[0], span.last[1])) {
            boxes->x[i] = place[0];
            boxes->y[i] = place[1];
            return true;
        }
        open &= ~(1u << way);
    }
    return false;
}

static NOINLINE void KERNEL(sweep_box)(const struct query *query, const struct moving_boxes *boxes,
                                       size_t i, size_t row)
{
    const hm_mask *mask = query->mask;
    struct box_axis x =
        box_axis_of(boxes->x[i], boxes->width[i], boxes->x[i] + boxes->dx[i], mask->width);
    struct box_axis y =
        box_axis_of(boxes->y[i], boxes->height[i], boxes->y[i] + boxes->dy[i], mask->height);
    while (has_lines_left(&x, &y))
        cross_next_line(mask, NULL, &x, &y);
    store_move(query, row, (hm_move_end){x.end, y.end, x.normal, y.normal});
}

/* Answers as if nothing were in the way, and finds the circles around the swept boxes. */
INLINE void start_boxes(const struct query *query, const struct terrain *terrain, size_t first,
                        size_t i, struct moving_boxes *boxes, struct circles *circles,
                        bool *all_valid)
{
    const struct rows rows = load_boxes(query, first, i, boxes, all_valid);
    const vf width = load(boxes->width + i), height = load(boxes->height + i);
    store_unhindered_moves(query, first + i, &rows);
    put_circles(terrain, circles, i, rows.live, rows.x + 0.5f * (width + rows.dx),
                rows.y + 0.5f * (height + rows.dy),
                0.5f * length_of(width + abs_f(rows.dx), height + abs_f(rows.dy)));
}

/* Keeps only the boxes whose circles may meet a wall. Returns how many those are. */
INLINE size_t keep_near_boxes(const struct terrain *terrain, const struct circles *circles,
                              struct moving_boxes *boxes, size_t count)
{
    float *const columns[] = {boxes->x,      boxes->y,  boxes->width,
                              boxes->height, boxes->dx, boxes->dy};
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vmask open = estimate_touch(terrain, circles, i).possible;
        for (size_t k = 0; k < sizeof columns / sizeof *columns; k++)
            append(columns[k] + kept, open, load(columns[k] + i));
        kept = list_lanes(boxes->row, kept, open, i);
    }
    for (size_t k = 0; k < sizeof columns / sizeof *columns; k++)
        store(columns[k] + kept, splat(0));
    return kept;
}

INLINE void move_near_boxes(const struct query *query, const hm_mask *mask, size_t first,
                            struct moving_boxes *boxes, size_t count)
{
    struct covers start, swept;
    for (size_t i = 0; i < count; i += LANES)
        cover_boxes(mask, boxes, i, &start, &swept);
    LIST(int32_t, open);
    size_t hindered = 0, walking = 0;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        open[hindered] = i;
        hindered += covers_solid(mask, &swept, i);
    }
    float *const end_x = query->end_x + first, *const end_y = query->end_y + first;
    for (size_t k = 0; k < hindered; k++) {
        const int32_t i = open[walking] = open[k];
        end_x[boxes->row[i]] = boxes->x[i] + 0.0f;
        end_y[boxes->row[i]] = boxes->y[i] + 0.0f;
        walking +=
            !covers_solid(mask, &start, i) || KERNEL(free_box)(query->mask, boxes, (size_t)i);
    }
    for (size_t k = 0; k < walking; k++)
        KERNEL(sweep_box)(query, boxes, (size_t)open[k], first + (size_t)boxes->row[open[k]]);
}

bool KERNEL(box_move_exact)(const struct query *arguments)
{
    const struct query query = *arguments;
    const hm_mask mask = *query.mask;
    const struct terrain terrain = terrain_for(&query);
    bool all_valid = true;
    for (size_t first = 0; first < query.count; first += BATCH) {
        const size_t count = at_most_batch(query.count - first);
        struct moving_boxes boxes;
        struct circles circles;
        for (size_t i = 0; i < count; i += LANES)
            start_boxes(&query, &terrain, first, i, &boxes, &circles, &all_valid);
        fetch_circles(&terrain, &circles, count);
        move_near_boxes(arguments, &mask, first, &boxes,
                        keep_near_boxes(&terrain, &circles, &boxes, count));
    }
    return all_valid;
}
