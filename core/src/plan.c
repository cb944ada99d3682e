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

hm_status hm_plan_create(const hm_plan_options *options, hm_plan **plan)
{
    if (plan)
        *plan = NULL;
    hm_plan_options chosen = HM_PLAN_OPTIONS;
    if (!read_options(&chosen, sizeof chosen, options))
        return HM_WRONG_VERSION;
    if (!plan)
        return HM_BAD_ARGUMENT;
    const struct kernels *kernels = NULL, *scalar = NULL;
    hm_status status = check_plan_options(&chosen);
    const bool has_points = chosen.method == HM_METHOD_POINTS;
    hm_polygon points;
    if (status == HM_OK && has_points)
        status = hm_polygon_of_points((size_t)max_int(chosen.points, 0), chosen.point_x,
                                      chosen.point_y, &points);
    if (status == HM_OK)
        status = hm_kernels_for(chosen.backend, &kernels);
    if (status == HM_OK)
        status = hm_kernels_for(HM_BACKEND_SCALAR, &scalar);
    if (status != HM_OK)
        return status;

    int32_t samples = chosen.samples, padded = samples + SPARE_DIRECTIONS;
    uint64_t size = sizeof(hm_plan);
    size_t cos_start = reserve(&size, (uint64_t)padded * sizeof(float));
    size_t sin_start = reserve(&size, (uint64_t)padded * sizeof(float));
    size_t points_start = reserve(&size, has_points ? sizeof points : 0);
    hm_plan *made = hm_allocate(size);
    if (!made)
        return HM_NO_MEMORY;
    float *cosines = array_at(made, cos_start), *sines = array_at(made, sin_start);
    for (int32_t k = 0; k < padded; k++) {
        cosines[k] = k < samples ? turn_cos(k, samples) : 1;
        sines[k] = k < samples ? turn_cos(4 * k + 3 * samples, 4 * samples) : 0;
    }
    /* A step this long takes one sample of any line, so the cap changes no answer and keeps sums
     * finite. */
    float step = fminf(chosen.step, 4 * HM_MAX_COORDINATE);
    float cap = chosen.reach, reach = fminf(cap, HM_MAX_REACH);
    if (chosen.reach == HM_DEFAULT_REACH) {
        reach = HM_SAMPLED_REACH;
        cap = is_sampled(chosen.method) ? reach : INFINITY;
    }
    *made = (hm_plan){kernels, scalar,        chosen.method, samples, step,    reach,
                      cap,     chosen.slides, chosen.climb,  NULL,    cosines, sines};
    if (has_points)
        made->points = memcpy(array_at(made, points_start), &points, sizeof points);
    *plan = made;
    return HM_OK;
}

void hm_plan_destroy(hm_plan *plan)
{
    hm_release(plan);
}
