/* Checks a plan's options, and works out its table of directions. */
#include "plan.h"

#include <math.h>
#include <string.h>

#include "box.h"
#include "memory.h"
#include "options.h"
#include "polygon.h"

#define TAU 6.283185307179586476925
#define SPARE_DIRECTIONS 32

/* cos(TAU * part / whole). Folding the angle into the first eighth of a turn makes 0, 1/2 and 1
 * come out exactly, and the directions symmetric. */
static float turn_cos(int32_t part, int32_t whole)
{
    part %= whole;
    if (2 * part > whole)
        return turn_cos(whole - part, whole);
    if (4 * part > whole)
        return -turn_cos(whole - 2 * part, 2 * whole);
    if (8 * part > whole)
        return (float)sin(TAU * (whole - 4 * part) / (4 * whole));
    return (float)cos(TAU * part / whole);
}

static bool is_sampled(hm_method method)
{
    return method != HM_METHOD_EXACT && method != HM_METHOD_BOUNDS;
}

static hm_status check_plan_options(const hm_plan_options *options)
{
    if ((unsigned)options->method > HM_METHOD_POINTS || options->slides < 0 || options->climb < 0 ||
        options->samples < 1 || !(options->step > 0) || isinf(options->step) ||
        !(options->reach >= 0))
        return HM_BAD_ARGUMENT;
    const bool may_be_endless = isinf(options->reach) && !is_sampled(options->method);
    if (options->samples > HM_MAX_SAMPLES || options->step < HM_MIN_STEP ||
        (options->reach > HM_MAX_REACH && !may_be_endless) || options->slides > HM_MAX_SLIDES ||
        options->climb > HM_MAX_CLIMB)
        return HM_OVER_LIMIT;
    return HM_OK;
}

/* Fills in the plan's arrays too, if there is a block. */
static uint64_t lay_out_plan(hm_plan *plan, const hm_polygon *points, void *block)
{
    const int32_t samples = plan->samples, padded = samples + SPARE_DIRECTIONS;
    struct layout layout = {block, sizeof *plan};
    float *cosines = lay_array(&layout, (uint64_t)padded, sizeof *cosines);
    float *sines = lay_array(&layout, (uint64_t)padded, sizeof *sines);
    hm_polygon *copy = lay_array(&layout, plan->method == HM_METHOD_POINTS, sizeof *copy);
    for (int32_t k = 0; cosines && sines && k < padded; k++) {
        cosines[k] = k < samples ? turn_cos(k, samples) : 1;
        sines[k] = k < samples ? turn_cos(4 * k + 3 * samples, 4 * samples) : 0;
    }
    plan->cos = cosines;
    plan->sin = sines;
    plan->points = copy ? memcpy(copy, points, sizeof *copy) : NULL;
    return layout.size;
}

hm_status hm_plan_create(const hm_plan_options *options, hm_plan **plan)
{
    if (plan)
        *plan = NULL;
    hm_plan_options chosen = HM_PLAN_OPTIONS;
    if (!read_options(&chosen, sizeof chosen, options))
        return HM_WRONG_VERSION;
    if (!plan)
        return HM_BAD_ARGUMENT;
    hm_plan shape = {
        .method = chosen.method, chosen.samples, .slides = chosen.slides, chosen.climb};
    hm_status status = check_plan_options(&chosen);
    hm_polygon points;
    if (status == HM_OK && chosen.method == HM_METHOD_POINTS)
        status = hm_polygon_of_points((size_t)max_int(chosen.points, 0), chosen.point_x,
                                      chosen.point_y, &points);
    if (status == HM_OK)
        status = hm_kernels_for(chosen.backend, &shape.kernels);
    if (status == HM_OK)
        status = hm_kernels_for(HM_BACKEND_SCALAR, &shape.scalar);
    if (status != HM_OK)
        return status;

    /* A step this long takes one sample of any line, so the cap changes no answer and keeps sums
     * finite. */
    shape.step = fminf(chosen.step, 4 * HM_MAX_COORDINATE);
    const bool is_default = chosen.reach == HM_DEFAULT_REACH;
    shape.reach = is_default ? HM_SAMPLED_REACH : fminf(chosen.reach, HM_MAX_REACH);
    shape.cap = !is_default ? chosen.reach : is_sampled(chosen.method) ? shape.reach : INFINITY;
    *plan = hm_allocate(lay_out_plan(&shape, &points, NULL));
    if (!*plan)
        return HM_NO_MEMORY;
    lay_out_plan(&shape, &points, *plan);
    **plan = shape;
    return HM_OK;
}

void hm_plan_destroy(hm_plan *plan)
{
    hm_release(plan);
}
