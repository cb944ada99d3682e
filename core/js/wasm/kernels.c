/* The calls that work row by row. JavaScript copies rows into fixed columns, calls a kernel, and
 * copies the answers out. */
#include "binding.h"
#include "bindings/edits.h"
#include "bindings/queries.h"
#include "nav/grid.h"

enum { ROWS = 16384, INPUTS = 8, ANSWERS = 5 };

/* The spare cache line keeps one row of all the columns from sharing a cache set. */
static _Alignas(64) union column {
    float floats[ROWS + 16];
    int32_t ints[ROWS + 16];
} inputs[INPUTS], answers[ANSWERS], lists[2]; /* a scan's beams, or a body's corners' x and y */

static void *const in[] = {&inputs[0], &inputs[1], &inputs[2], &inputs[3],
                           &inputs[4], &inputs[5], &inputs[6], &inputs[7]};
static void *const out[] = {&answers[0], &answers[1], &answers[2], &answers[3], &answers[4]};

EXPORT size_t column_rows(void)
{
    return ROWS;
}

EXPORT void *input_column(int32_t number)
{
    return in[number];
}

EXPORT void *answer_column(int32_t number)
{
    return out[number];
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

/* JavaScript calls each as kernel_NAME. `subject` is a scene, a grid or a flow, and `other` is
 * another scene, a polygon or NULL. `number` is an edit's fill, or the length of the lists. */
#define EXPORTED(name)                                                                           \
    EXPORT hm_status kernel_##name(MAYBE_UNUSED const hm_plan *plan, MAYBE_UNUSED void *subject, \
                                   MAYBE_UNUSED const void *other, MAYBE_UNUSED int32_t number,  \
                                   size_t count)

/* ---- Queries -------------------------------------------------------------------------------- */

/* Exports a kernel of bindings/queries.h, given the members of its job. */
#define QUERY(name, ...)                                                       \
    EXPORTED(name)                                                             \
    {                                                                          \
        return name(&(struct job){.plan = plan, __VA_ARGS__}, count, in, out); \
    }

/* The mask and its index, given what that saves on each row. A lone ray has no use for it. */
#define MASK .mask = mask_of(subject)
#define INDEXED(saving) MASK, .index = scene_index(subject, (saving)*count, false)
#define RAYS(each) \
    MASK, .index = (each)*count > 1 ? scene_index(subject, 7.0 * (each)*count, true) : NULL

QUERY(point, MASK)
QUERY(circle, INDEXED(8))
QUERY(point_distance, INDEXED(25))
QUERY(circle_distance, INDEXED(25))
QUERY(nearest, INDEXED(40))
QUERY(signed_distance, INDEXED(40))
QUERY(normal, INDEXED(5))
QUERY(ray, RAYS(1))
QUERY(ray_hit, RAYS(1))
QUERY(sight, RAYS(1))
QUERY(scan, RAYS(number), .beams = (size_t)number, .beam_angles = lists[0].floats)
QUERY(cast, INDEXED(16))
QUERY(move, INDEXED(100))
QUERY(push, INDEXED(100))
QUERY(box_move, INDEXED(1))
QUERY(walk, MASK, .other = mask_of(other))
QUERY(footprint, INDEXED(5), .polygon = polygon_of(other, number))
QUERY(footprint_distance, INDEXED(80), .polygon = polygon_of(other, number))
QUERY(motion, INDEXED(5), .polygon = polygon_of(other, number))
QUERY(overlap, MASK, .other = mask_of(other))
QUERY(circle_pair)
QUERY(box_pair)

/* ---- Edits ---------------------------------------------------------------------------------- */

/* Exports an edit of bindings/edits.h, which is made for each row. */
#define EACH_ROW(name)                                                          \
    EXPORTED(name)                                                              \
    {                                                                           \
        bool all_valid = true;                                                  \
        for (size_t i = 0; i < count; i++)                                      \
            all_valid &= name(subject, mask_of(other), number, in, i) == HM_OK; \
        return all_valid ? HM_OK : HM_INVALID_ROWS;                             \
    }

EACH_ROW(fill_box)
EACH_ROW(fill_disc)
EACH_ROW(fill_mask)
EACH_ROW(copy_box)

/* ---- Grids ---------------------------------------------------------------------------------- */

QUERY(is_free, .grid = subject)
QUERY(unit_vector)
QUERY(read_flow, .flow = subject)

EXPORTED(to_cells)
{
    const hm_grid *grid = subject;
    for (int axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < count; i++) {
            const double cell = floor((double)inputs[axis].floats[i] / grid->cell);
            answers[axis].ints[i] = fabs(cell) <= INT32_MAX ? (int32_t)cell : -INT32_MAX;
        }
    }
    return HM_OK;
}

EXPORTED(from_cells)
{
    const hm_grid *grid = subject;
    for (int axis = 0; axis < 2; axis++)
        for (size_t i = 0; i < count; i++)
            answers[axis].floats[i] = (float)((inputs[axis].ints[i] + 0.5) * grid->cell);
    return HM_OK;
}
