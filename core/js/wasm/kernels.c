/* The calls that work row by row. JavaScript copies rows into fixed columns, calls a kernel, and
 * copies the answers out. */
#include <math.h>

#include "binding.h"
#include "nav/grid.h"

enum { ROWS = 16384, INPUTS = 8, ANSWERS = 5 };

/* The spare cache line keeps one row of all the columns from sharing a cache set. */
static _Alignas(64) union column {
    float floats[ROWS + 16];
    int32_t ints[ROWS + 16];
    uint32_t counts[ROWS + 16];
    uint8_t bytes[ROWS + 16];
} in[INPUTS], out[ANSWERS], lists[2]; /* a scan's beams, or the x and y of a body's corners */

EXPORT size_t column_rows(void)
{
    return ROWS;
}

EXPORT void *input_column(int32_t number)
{
    return &in[number];
}

EXPORT void *answer_column(int32_t number)
{
    return &out[number];
}

EXPORT void *list_column(int32_t number)
{
    return &lists[number];
}

enum { KEPT_PLANS = 16 };

static bool is_same_plan(const hm_plan_options *a, const hm_plan_options *b)
{
    return a->reach == b->reach && a->method == b->method && a->samples == b->samples &&
           a->step == b->step && a->slides == b->slides && a->climb == b->climb;
}

/* A plan that lasts until the next call, or NULL. The points of HM_METHOD_POINTS are the first
 * `points` rows of the lists. */
EXPORT const hm_plan *plan_for(hm_method method, int32_t samples, float step, float reach,
                               int32_t slides, int32_t climb, int32_t points)
{
    static struct kept {
        hm_plan_options options;
        hm_plan *plan;
    } kept[KEPT_PLANS];
    static size_t oldest;

    hm_plan_options options = HM_PLAN_OPTIONS;
    options.method = method;
    options.samples = samples;
    options.step = step;
    options.reach = reach;
    options.slides = slides;
    options.climb = climb;
    options.points = points;
    options.point_x = lists[0].floats;
    options.point_y = lists[1].floats;
    for (size_t k = 0; k < KEPT_PLANS && method != HM_METHOD_POINTS; k++)
        if (kept[k].plan && is_same_plan(&kept[k].options, &options))
            return kept[k].plan;

    struct kept *slot = &kept[oldest++ % KEPT_PLANS];
    hm_plan_destroy(slot->plan);
    slot->options = options;
    hm_plan_create(&options, &slot->plan);
    return slot->plan;
}

/* `subject` is a scene, a grid or a flow, and `other` is another scene, a polygon or NULL.
 * `number` is an edit's fill, or the length of the lists. */
#define KERNEL(name)                                                                             \
    EXPORT hm_status kernel_##name(MAYBE_UNUSED const hm_plan *plan, MAYBE_UNUSED void *subject, \
                                   MAYBE_UNUSED const void *other, MAYBE_UNUSED int32_t number,  \
                                   size_t count)
#define MAYBE_UNUSED __attribute__((unused))

static hm_mask *mask_of(const struct scene *scene)
{
    return scene ? scene->mask : NULL;
}

/* `prepared`, or else a polygon of the corners in the lists, which lasts until the next call. */
static const hm_polygon *polygon_of(const hm_polygon *prepared, int32_t corners)
{
    static hm_polygon *latest;
    if (prepared)
        return prepared;
    hm_polygon_destroy(latest);
    hm_polygon_create((size_t)corners, lists[0].floats, lists[1].floats, &latest);
    return latest;
}

#define IN(k) in[k].floats
#define ROW(k) in[k].floats[0]
#define OUT(k) out[k].floats
#define HITS out[0].bytes
#define CIRCLES(k) (&(hm_circles){IN(k), IN((k) + 1), IN((k) + 2)})
#define POSES(k) (&(hm_poses){IN(k), IN((k) + 1), IN((k) + 2)})
#define BOXES(k) (&(hm_boxes){IN(k), IN((k) + 1), IN((k) + 2), IN((k) + 3)})
#define MOVES (&(hm_moves){OUT(0), OUT(1), OUT(2), OUT(3)})

/* A query's first arguments, given what the index saves on each row. */
#define ON_MASK(saving) plan, mask_of(subject), scene_index(subject, (saving)*count, false)
#define RAYS_ON_MASK(saving) plan, mask_of(subject), scene_index(subject, (saving)*count, true)

/* ---- Queries -------------------------------------------------------------------------------- */

/* Where the library has a quicker call for one row than a batch of one, a kernel takes that. */
static hm_status row_status;

KERNEL(point)
{
    return hm_point(plan, mask_of(subject), count, IN(0), IN(1), HITS);
}

KERNEL(circle)
{
    return hm_circle(ON_MASK(8), count, IN(0), IN(1), IN(2), HITS);
}

KERNEL(point_distance)
{
    return hm_distance(ON_MASK(25), count, IN(0), IN(1), NULL, OUT(0));
}

KERNEL(circle_distance)
{
    return hm_distance(ON_MASK(25), count, IN(0), IN(1), IN(2), OUT(0));
}

KERNEL(nearest)
{
    return hm_nearest(ON_MASK(40), count, IN(0), IN(1), OUT(0), OUT(1), OUT(2));
}

KERNEL(signed)
{
    return hm_signed(ON_MASK(40), count, IN(0), IN(1), OUT(0), OUT(1), OUT(2));
}

KERNEL(normal)
{
    return hm_normal(ON_MASK(5), count, IN(0), IN(1), IN(2), OUT(0), OUT(1));
}

KERNEL(ray)
{
    if (count == 1) {
        OUT(0)
        [0] = hm_ray_one(plan, mask_of(subject), NULL, ROW(0), ROW(1), ROW(2), ROW(3), &row_status);
        return row_status;
    }
    return hm_ray(RAYS_ON_MASK(7), count, IN(0), IN(1), IN(2), IN(3), OUT(0));
}

KERNEL(ray_hit)
{
    return hm_ray_hit(RAYS_ON_MASK(7), count, IN(0), IN(1), IN(2), IN(3),
                      &(hm_ray_hits){OUT(0), out[1].ints, out[2].ints, OUT(3), OUT(4)});
}

KERNEL(sight)
{
    if (count == 1) {
        HITS[0] =
            hm_sight_one(plan, mask_of(subject), NULL, ROW(0), ROW(1), ROW(2), ROW(3), &row_status);
        return row_status;
    }
    return hm_sight(RAYS_ON_MASK(7), count, IN(0), IN(1), IN(2), IN(3), HITS);
}

KERNEL(scan)
{
    return hm_scan(RAYS_ON_MASK(7.0 * number), (size_t)number, lists[0].floats, count, IN(0), IN(1),
                   IN(2), OUT(0));
}

KERNEL(cast)
{
    return hm_cast(ON_MASK(16), count, IN(0), IN(1), IN(2), IN(3), IN(4), OUT(0));
}

KERNEL(move)
{
    return hm_move(ON_MASK(100), count, CIRCLES(0), IN(3), IN(4), MOVES);
}

KERNEL(push)
{
    if (count == 1) {
        const hm_vector place = hm_push_one(ON_MASK(100), ROW(0), ROW(1), ROW(2), &row_status);
        OUT(0)[0] = place.x;
        OUT(1)[0] = place.y;
        return row_status;
    }
    return hm_push(ON_MASK(100), count, IN(0), IN(1), IN(2), OUT(0), OUT(1));
}

KERNEL(box_move)
{
    if (count == 1) {
        const hm_move_end end = hm_box_move_one(ON_MASK(1), ROW(0), ROW(1), ROW(2), ROW(3), ROW(4),
                                                ROW(5), &row_status);
        OUT(0)[0] = end.x;
        OUT(1)[0] = end.y;
        OUT(2)[0] = end.nx;
        OUT(3)[0] = end.ny;
        return row_status;
    }
    return hm_box_move(ON_MASK(1), count, BOXES(0), IN(4), IN(5), MOVES);
}

KERNEL(walk)
{
    return hm_walk(plan, mask_of(subject), mask_of(other), count, BOXES(0), IN(4), IN(5), MOVES);
}

KERNEL(footprint)
{
    const hm_polygon *polygon = polygon_of(other, number);
    if (count == 1) {
        HITS[0] = hm_footprint_one(ON_MASK(5), polygon, ROW(0), ROW(1), ROW(2), &row_status);
        return row_status;
    }
    return hm_footprint(ON_MASK(5), polygon, count, IN(0), IN(1), IN(2), HITS);
}

KERNEL(footprint_distance)
{
    return hm_footprint_distance(ON_MASK(80), polygon_of(other, number), count, IN(0), IN(1), IN(2),
                                 OUT(0));
}

KERNEL(motion)
{
    return hm_motion(ON_MASK(5), polygon_of(other, number), count, POSES(0), POSES(3), HITS);
}

KERNEL(overlap)
{
    return hm_overlap(plan, mask_of(subject), mask_of(other), count, IN(0), IN(1), out[0].counts);
}

KERNEL(circle_pair)
{
    return hm_circle_pair(plan, count, CIRCLES(0), CIRCLES(3), HITS);
}

KERNEL(box_pair)
{
    return hm_box_pair(plan, count, BOXES(0), BOXES(4), HITS);
}

/* ---- Edits ---------------------------------------------------------------------------------- */

static hm_box box_in_row(size_t i)
{
    return (hm_box){in[0].ints[i], in[1].ints[i], in[2].ints[i], in[3].ints[i]};
}

/* Whether a row was drawn. If so, the index learns of it. */
static bool drawn(struct scene *scene, hm_status status, double width, double height)
{
    if (status == HM_OK)
        scene_note_edit(scene, width, height);
    return status == HM_OK;
}

KERNEL(fill_box)
{
    bool valid = true;
    for (size_t i = 0; i < count; i++) {
        const hm_box box = box_in_row(i);
        const hm_status status = hm_mask_fill_box(mask_of(subject), box, number);
        valid &= drawn(subject, status, box.width, box.height);
    }
    return valid ? HM_OK : HM_INVALID_ROWS;
}

KERNEL(fill_disc)
{
    bool valid = true;
    for (size_t i = 0; i < count; i++) {
        const float r = IN(2)[i];
        const hm_status status = hm_mask_fill_disc(mask_of(subject), IN(0)[i], IN(1)[i], r, number);
        valid &= drawn(subject, status, 2 * r, 2 * r);
    }
    return valid ? HM_OK : HM_INVALID_ROWS;
}

KERNEL(fill_mask)
{
    const hm_mask *shape = mask_of(other);
    for (size_t i = 0; i < count; i++) {
        hm_mask_fill_mask(mask_of(subject), shape, in[0].ints[i], in[1].ints[i], number);
        scene_note_edit(subject, hm_mask_width(shape), hm_mask_height(shape));
    }
    return HM_OK;
}

KERNEL(copy_box)
{
    bool valid = true;
    for (size_t i = 0; i < count; i++) {
        const hm_box box = box_in_row(i);
        const hm_status status =
            hm_mask_copy_box(mask_of(subject), box, mask_of(other), in[4].ints[i], in[5].ints[i]);
        valid &= drawn(subject, status, box.width, box.height);
    }
    return valid ? HM_OK : HM_INVALID_ROWS;
}

/* ---- Grids ---------------------------------------------------------------------------------- */

KERNEL(is_free)
{
    for (size_t i = 0; i < count; i++)
        HITS[i] = hm_grid_is_free(subject, in[0].ints[i], in[1].ints[i]);
    return HM_OK;
}

KERNEL(to_cells)
{
    const hm_grid *grid = subject;
    for (int axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < count; i++) {
            const double cell = floor((double)IN(axis)[i] / grid->cell);
            out[axis].ints[i] = fabs(cell) <= INT32_MAX ? (int32_t)cell : -INT32_MAX;
        }
    }
    return HM_OK;
}

KERNEL(from_cells)
{
    const hm_grid *grid = subject;
    for (int axis = 0; axis < 2; axis++)
        for (size_t i = 0; i < count; i++)
            OUT(axis)[i] = (float)((in[axis].ints[i] + 0.5) * grid->cell);
    return HM_OK;
}

KERNEL(unit_vector)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t direction = in[0].counts[i];
        const float scale = direction < HM_DOWN_RIGHT ? 1 : sqrtf(0.5f);
        OUT(0)[i] = direction <= HM_UP_RIGHT ? scale * (float)direction_x[direction] : 0;
        OUT(1)[i] = direction <= HM_UP_RIGHT ? scale * (float)direction_y[direction] : 0;
    }
    return HM_OK;
}

KERNEL(read_flow)
{
    return hm_flow_read(subject, count, in[0].ints, in[1].ints, out[0].bytes, OUT(1));
}
