/* A platformer's character. In the air it is swept as by box-move. From where it first stands, it
 * follows the ground from one column to the next. On gentle ground with room overhead, one pass
 * over its rows gives the same answer. */
#include "box_move.h"
#include "plan.h"

/* A box's *line* is the grid line that its lower face is on. */
#define NO_LINE INT32_MIN

struct ground {
    const hm_mask *mask, *platforms;
    int32_t climb;
};

/* The line that a box is on, to within rounding. */
INLINE int32_t line_of(const hm_mask *mask, float y, float height)
{
    const int32_t line = LANE(floor_i(splat(y + height + 0.5f)), 0);
    return line >= 0 && line <= mask->height &&
                   fabs((double)y + height - line) <= face_rounding(y, height) + 0x1p-149
               ? line
               : NO_LINE;
}

/* The first row of a box that is on a line. */
INLINE int32_t top_row(int32_t line, float height)
{
    return max_int(LANE(floor_i(splat(place_before(line, height))), 0), -1);
}

/* A box that is on a line. */
struct walker {
    struct box_axis x;
    float height;
    int32_t line;
};

INLINE int32_t left_of(const struct walker *box)
{
    return min_int(box->x.trail, box->x.lead);
}

INLINE int32_t right_of(const struct walker *box)
{
    return max_int(box->x.trail, box->x.lead);
}

INLINE bool has_ground(const struct ground *ground, const struct walker *box, int32_t line)
{
    return line <= ground->mask->height &&
           has_floor(ground->mask, ground->platforms, left_of(box), right_of(box), line);
}

INLINE bool is_in_wall(const struct ground *ground, const struct walker *box)
{
    return has_solid(ground->mask, left_of(box), top_row(box->line, box->height), right_of(box),
                     box->line - 1);
}

/* Takes the leading face into the next column, or stops it. The box rises by the least that clears
 * the column's walls, and further onto a platform that it meets there. */
INLINE void step_up(const struct ground *ground, struct walker *box, int32_t climb)
{
    const int32_t ahead = box->x.lead + box->x.step, old_top = top_row(box->line, box->height);
    int32_t found = NO_LINE, highest = max_int(box->line - climb, 0);
    for (int32_t line = box->line; line >= highest; line--) {
        const int32_t top = top_row(line, box->height);
        if (top < old_top && has_solid(ground->mask, left_of(box), top, right_of(box), old_top))
            break;
        if (has_solid(ground->mask, ahead, top, ahead, line - 1))
            continue;
        if (found == NO_LINE) {
            found = line;
            highest = ground->platforms ? max_int(highest, top) : line;
        } else if (upper_faces(ground->platforms, ahead, line) & 1) {
            found = line;
        }
    }
    if (found == NO_LINE) {
        stop_axis(&box->x);
    } else {
        box->x.lead = ahead;
        box->line = found;
    }
}

/* Lowers the box onto ground that is within its climb. False if there is none. */
INLINE bool step_down(const struct ground *ground, struct walker *box)
{
    for (int32_t line = box->line; line <= box->line + ground->climb; line++) {
        if (has_ground(ground, box, line)) {
            box->line = line;
            return true;
        }
    }
    return false;
}

/* Takes the leading face over many columns at once, while the box has room in them and they are all
 * like its own: ground if it `stands`, and otherwise none. Returns whether there were any. */
INLINE bool stride_on_level(const struct ground *ground, struct walker *box, bool stands)
{
    const hm_mask *mask = ground->mask, *platforms = ground->platforms;
    const int32_t line = box->line, top = top_row(line, box->height), from = box->x.lead;
    for (int32_t count; (count = min_int(lines_left(&box->x), TILE - 1)) > 0;) {
        const int32_t far = box->x.lead + count * box->x.step, left = min_int(box->x.lead, far);
        const uint32_t below = mask_bits(mask, left, line) | upper_faces(platforms, left, line);
        if ((stands ? ~below : below) & first_columns(count + 1) ||
            has_solid(mask, left, top, left + count, line - 1) ||
            (platforms && has_solid(platforms, left, top, left + count, line - 1)))
            break;
        box->x.lead = far;
    }
    return box->x.lead != from;
}

/* Walks a box from `end` to `goal` in x, if it is free on a line and either stands there or
 * `keeps_level`. Past a ledge it stays level, as box-move does. */
static NOINLINE bool KERNEL(follow_ground)(const struct ground *ground, const float size[2],
                                           float goal, bool keeps_level, hm_move_end *end)
{
    struct walker box = {box_axis_of(end->x, size[0], goal, ground->mask->width), size[1],
                         .line = line_of(ground->mask, end->y, size[1])};
    if (box.line == NO_LINE)
        return false;
    bool stands = has_ground(ground, &box, box.line);
    if (!stands && !keeps_level)
        return false;
    /* A box may fit under a roof only because the sum of its y and its height was rounded down. */
    if (RARELY(is_in_wall(ground, &box))) {
        box.height = greater_f((float)box.line - end->y, 0);
        if (is_in_wall(ground, &box))
            return false;
    }
    for (;;) {
        /* The trailing face leaves all the columns that it can before the leading one goes on. */
        if ((trailing_pixel(&box.x, furthest_position(&box.x)) - box.x.trail) * box.x.step > 0) {
            box.x.trail += box.x.step;
            stands = stands && step_down(ground, &box);
        } else if (lines_left(&box.x) >= STRIDE_COLUMNS && stride_on_level(ground, &box, stands)) {
            box.x.trail = trailing_pixel(&box.x, furthest_position(&box.x));
        } else if (box.x.lead != box.x.last_lead) {
            step_up(ground, &box, stands ? ground->climb : 0);
            stands = stands || has_ground(ground, &box, box.line);
        } else {
            break;
        }
    }
    *end = (hm_move_end){box.x.end, place_before(box.line, box.height), box.x.normal,
                         stands ? -1.0f : 0};
    return true;
}

static NOINLINE hm_move_end KERNEL(walk_box)(const struct ground *ground,
                                             const struct moving_boxes *boxes,
                                             const struct box_covers *covers, int32_t i)
{
    const float size[2] = {boxes->width[i], boxes->height[i]}, dx = boxes->dx[i], dy = boxes->dy[i];
    float place[2] = {boxes->x[i], boxes->y[i]};
    const bool is_clear = !covers_solid(ground->mask, &covers->swept, i);
    const bool is_free = is_clear || !covers_solid(ground->mask, &covers->start, i) ||
                         KERNEL(free_box)(ground->mask, place, size);
    hm_move_end end = {place[0], place[1], 0, 0};
    if (!is_free)
        return end;
    const float goal = end.x + dx;
    if (dy >= 0 &&
        KERNEL(follow_ground)(ground, size, goal, dy <= face_rounding(end.y, size[1]), &end))
        return end;
    if (is_clear && !(ground->platforms && covers_solid(ground->platforms, &covers->swept, i)))
        end = (hm_move_end){goal, end.y + dy, 0, 0};
    else
        end = sweep_box(ground->mask, ground->platforms, true, place, size, dx, dy);
    if (dy >= 0)
        KERNEL(follow_ground)(ground, size, goal, end.ny < 0, &end);
    return end;
}

/* The bits of a window's columns from `left` to `right`. */
INLINE uint32_t columns_between(int32_t left, int32_t right)
{
    return first_columns(right + 1) & UINT32_MAX << left;
}

/* The line on which a standing box ends, if the ground alone shows it; else NO_LINE. On its way
 * the box is no higher than the highest ground that it sweeps, and no lower than the highest that
 * it never leaves. If those are within one climb, so is every step. */
INLINE int32_t line_on_gentle_ground(const struct ground *ground, const struct box_covers *covers,
                                     int32_t i, int32_t line, float height)
{
    enum { START, END, SWEPT, KEPT, SPANS, MOST_ROWS = 63 };
    const int32_t left = covers->swept.left[i], top = covers->start.top[i] - ground->climb - 1;
    const int32_t bottom = min_int(line + ground->climb, ground->mask->height);
    if (covers->swept.right[i] - left >= TILE || top <= -TILE || bottom - top >= MOST_ROWS ||
        height < (float)ground->climb)
        return NO_LINE;
    const uint32_t start =
                       columns_between(covers->start.left[i] - left, covers->start.right[i] - left),
                   end = columns_between(covers->end.left[i] - left, covers->end.right[i] - left);
    const uint32_t columns[SPANS] = {start, end, start | end, start & end};
    const struct window walls = window_at(ground->mask, left);
    /* Bit k is set if row top + k has ground in those columns. The last bit ends the search. */
    uint64_t rows[SPANS] = {0};
    for (int32_t y = top; y <= bottom; y += LANES) {
        vu pixels = window_rows(walls, y);
        if (ground->platforms) {
            const struct window platforms = window_at(ground->platforms, left);
            pixels |= window_rows(platforms, y) & ~window_rows(platforms, y - 1);
        }
        UNROLL(4)
        for (int k = 0; k < SPANS; k++)
            rows[k] |=
                (uint64_t)lane_bits(without(first_lanes(LANES), is_zero((vi)(pixels & columns[k]))))
                << (y - top);
    }
    int32_t highest[SPANS];
    UNROLL(4)
    for (int k = 0; k < SPANS; k++)
        highest[k] = top + zeros_below_64(rows[k] | (uint64_t)1 << MOST_ROWS);
    return highest[START] == line && highest[KEPT] <= bottom &&
                   highest[KEPT] - highest[SWEPT] <= ground->climb
               ? highest[END]
               : NO_LINE;
}

INLINE hm_move_end walk_end(const struct ground *ground, const struct moving_boxes *boxes,
                            const struct box_covers *covers, int32_t i)
{
    const float height = boxes->height[i];
    int32_t line = boxes->dy[i] < 0 ? NO_LINE : line_of(ground->mask, boxes->y[i], height);
    if (line != NO_LINE)
        line = line_on_gentle_ground(ground, covers, i, line, height);
    if (line == NO_LINE)
        return KERNEL(walk_box)(ground, boxes, covers, i);
    return (hm_move_end){boxes->x[i] + boxes->dx[i], place_before(line, height), 0, -1};
}

void KERNEL(walk_exact)(const struct query *arguments)
{
    const struct query query = *arguments;
    const struct ground ground = {query.mask, query.platforms, query.plan->climb};
    for (size_t first = 0; first < query.count; first += BATCH) {
        const size_t count = at_most_batch(query.count - first);
        struct moving_boxes boxes;
        struct box_covers covers;
        size_t valid = 0;
        for (size_t i = 0; i < count; i += LANES) {
            const struct rows rows = load_boxes(&query, first, i, &boxes);
            cover_boxes(query.mask, &boxes, i, &covers);
            if (RARELY(*query.status != HM_OK))
                store_unhindered_moves(&query, first + i, &rows);
            valid = list_lanes(boxes.row, valid, rows.live, i);
        }
        for (size_t k = 0; k < valid; k++)
            store_move(&query, first + (size_t)boxes.row[k],
                       walk_end(&ground, &boxes, &covers, boxes.row[k]));
    }
}
