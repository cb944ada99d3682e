/* Swept axis-aligned boxes. A bounding circle, and then a test of all the pixels that a box sweeps,
 * show that most meet nothing. The others are walked from one grid line to the next, as in a DDA,
 * and leap over those that lie before the box around the walls ahead. A box that starts in a wall
 * is shifted out of it first. */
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

INLINE bool span_has_solid(const hm_mask *mask, struct pixel_span span)
{
    return has_solid(mask, span.first[0], span.first[1], span.last[0], span.last[1]);
}

/* The tight box around the solid pixels of a span. With none, its `last` is before its `first`. */
INLINE struct pixel_span solid_within(const hm_mask *mask, struct pixel_span span)
{
    struct pixel_span solid = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (int32_t x = span.first[0]; x <= span.last[0]; x += TILE) {
        const struct window window = window_at(mask, x);
        for (int32_t top = span.first[1]; top <= span.last[1]; top += TILE) {
            const int32_t count = min_int(span.last[1] + 1 - top, TILE);
            vi columns = {0};
            uint32_t rows = 0;
            for (int32_t k = 0; k < count; k += LANES) {
                const vi bits =
                    pick_i(first_lanes((size_t)(count - k)),
                           (vi)(window_rows(window, top + k) & first_columns(span.last[0] + 1 - x)),
                           splat_i(0));
                rows |= lane_bits(without(first_lanes(LANES), is_zero(bits))) << k;
                columns |= bits;
            }
            if (!rows)
                continue;
            uint32_t merged = 0;
            for (int lane = 0; lane < LANES; lane++)
                merged |= (uint32_t)LANE(columns, lane);
            solid.first[0] = min_int(solid.first[0], x + zeros_below(merged));
            solid.last[0] = max_int(solid.last[0], x + 31 - zeros_above(merged));
            solid.first[1] = min_int(solid.first[1], top + zeros_below(rows));
            solid.last[1] = max_int(solid.last[1], top + 31 - zeros_above(rows));
        }
    }
    return solid;
}

/* Takes the leading face past every line that it meets before a share of the move. */
INLINE void advance_to(struct box_axis *axis, double share)
{
    const float forward = (float)(axis->step > 0);
    const double face =
        axis->start + share * ((double)axis->end - axis->start) + forward * axis->size;
    /* Rounding may put this pixel one too far, so the crossings decide about the last line. */
    const int32_t pixel = clamp_int((int64_t)(face + 1) - 1, -1, axis->pixels);
    axis->lead +=
        axis->step * clamp_int((pixel - axis->lead) * axis->step - 1, 0, lines_left(axis));
    while (next_crossing(axis) < share)
        axis->lead += axis->step;
}

NOINLINE bool KERNEL(leap)(const hm_mask *mask, const hm_mask *platforms, struct box_axis axes[2],
                           float stride)
{
    const double across = next_crossing(&axes[0]), down = next_crossing(&axes[1]);
    const double now = across < down ? across : down;
    const float run = across < INFINITY ? fabsf(axes[0].end - axes[0].start) : 0,
                fall = down < INFINITY ? fabsf(axes[1].end - axes[1].start) : 0;
    /* The nearer the way is to an axis, the fewer pixels beside it the swept box has. */
    const double far = now + stride / (lesser_f(run, fall) + greater_f(run, fall) / 4);
    struct box_axis ahead[2] = {axes[0], axes[1]};
    struct pixel_span swept;
    UNROLL(2)
    for (int k = 0; k < 2; k++) {
        const int32_t trail = axes[k].trail =
            trailing_pixel(&axes[k], position_after(&axes[k], now));
        advance_to(&ahead[k], far < 2 ? far : 2);
        swept.first[k] = min_int(trail, ahead[k].lead);
        swept.last[k] = max_int(trail, ahead[k].lead);
    }
    if (platforms && span_has_solid(platforms, swept))
        return false;
    const struct pixel_span solid = solid_within(mask, swept);
    if (solid.last[0] < solid.first[0]) {
        axes[0].lead = ahead[0].lead;
        axes[1].lead = ahead[1].lead;
        return true;
    }
    /* The box meets nothing until it has reached the solid pixels on both axes. */
    double clear = now;
    UNROLL(2)
    for (int k = 0; k < 2; k++) {
        const int32_t before = axes[k].step > 0 ? solid.first[k] - 1 : solid.last[k] + 1;
        if ((before - axes[k].lead) * axes[k].step >= 0 && leaves_pixel(&axes[k], before) > clear)
            clear = leaves_pixel(&axes[k], before);
    }
    advance_to(&axes[0], clear);
    advance_to(&axes[1], clear);
    return clear > now;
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
NOINLINE bool KERNEL(free_box)(const hm_mask *mask, float place[2], const float size[2])
{
    const float start[2] = {back_onto_line(place[0], size[0]), back_onto_line(place[1], size[1])};
    const struct pixel_span solid = solid_within(mask, span_of(mask, start, size));
    if (solid.last[0] < solid.first[0]) {
        memcpy(place, start, sizeof start);
        return true;
    }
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
        const float line =
            way % 2 ? (float)(solid.last[axis] + 1) : place_before(solid.first[axis], size[axis]);
        const float shifted[2] = {axis ? start[0] : line, axis ? line : start[1]};
        if (!span_has_solid(mask, span_of(mask, shifted, size))) {
            place[0] = shifted[0];
            place[1] = shifted[1];
            return true;
        }
        open &= ~(1u << way);
    }
    return false;
}

static NOINLINE hm_move_end KERNEL(move_hindered_box)(const hm_mask *mask, bool is_sunken, float x,
                                                      float y, float width, float height, float dx,
                                                      float dy)
{
    float place[2] = {x, y};
    const float size[2] = {width, height};
    if (is_sunken && !KERNEL(free_box)(mask, place, size))
        return (hm_move_end){x + 0.0f, y + 0.0f, 0, 0};
    const hm_move_end end = sweep_box(mask, NULL, false, place, size, dx, dy);
    return (hm_move_end){end.x + 0.0f, end.y + 0.0f, end.nx, end.ny};
}

hm_move_end KERNEL(box_move_one)(const hm_mask *mask, float x, float y, float width, float height,
                                 float dx, float dy)
{
    const float size[2] = {width, height}, goal[2] = {x + dx, y + dy};
    const struct pixel_span from = span_of(mask, (float[]){x, y}, size),
                            to = span_of(mask, goal, size);
    if (!has_solid(mask, min_int(from.first[0], to.first[0]), min_int(from.first[1], to.first[1]),
                   max_int(from.last[0], to.last[0]), max_int(from.last[1], to.last[1])))
        return (hm_move_end){goal[0] + 0.0f, goal[1] + 0.0f, 0, 0};
    return KERNEL(move_hindered_box)(mask, span_has_solid(mask, from), x, y, width, height, dx, dy);
}

/* Answers as if nothing were in the way, and finds the circles around the swept boxes. */
INLINE void start_boxes(const struct query *query, const struct terrain *terrain, size_t first,
                        size_t i, struct moving_boxes *boxes, struct circles *circles)
{
    const struct rows rows = load_boxes(query, first, i, boxes);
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
    struct box_covers covers;
    for (size_t i = 0; i < count; i += LANES)
        cover_boxes(mask, boxes, i, &covers);
    LIST(int32_t, open);
    size_t hindered = 0;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        open[hindered] = i;
        hindered += covers_solid(mask, &covers.swept, i);
    }
    for (size_t k = 0; k < hindered; k++) {
        const int32_t i = open[k];
        store_move(query, first + (size_t)boxes->row[i],
                   KERNEL(move_hindered_box)(query->mask, covers_solid(mask, &covers.start, i),
                                             boxes->x[i], boxes->y[i], boxes->width[i],
                                             boxes->height[i], boxes->dx[i], boxes->dy[i]));
    }
}

void KERNEL(box_move_exact)(const struct query *arguments)
{
    const struct query query = *arguments;
    const hm_mask mask = *query.mask;
    const struct terrain terrain = terrain_for(&query);
    for (size_t first = 0; first < query.count; first += BATCH) {
        const size_t count = at_most_batch(query.count - first);
        struct moving_boxes boxes;
        struct circles circles;
        for (size_t i = 0; i < count; i += LANES)
            start_boxes(&query, &terrain, first, i, &boxes, &circles);
        fetch_circles(&terrain, &circles, count);
        move_near_boxes(arguments, &mask, first, &boxes,
                        keep_near_boxes(&terrain, &circles, &boxes, count));
    }
}
