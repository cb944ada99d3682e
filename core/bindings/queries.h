/* The queries that the packages offer, all with one signature: a kernel takes an array for each of
 * its inputs and answers. Where the library has a quicker call for one row than a batch of one, a
 * kernel takes that. They are inline, so that a caller with a constant job pays nothing for it. */
#pragma once

#include <math.h>

#include "hitmask.h"

/* What a kernel works on. Only what its query takes is set. */
struct job {
    const hm_plan *plan;
    const hm_mask *mask;
    const hm_index *index;
    const hm_mask *other;
    const hm_polygon *polygon;
    size_t beams;
    const float *beam_angles;
    const hm_grid *grid;
    const hm_flow *flow;
};

#define KERNEL(name)                                                                   \
    static inline hm_status name(const struct job *job, size_t count, void *const *in, \
                                 void *const *out)
#define TERRAIN job->plan, job->mask, job->index

/* The first row of a column of floats. */
#define FIRST(column) (*(float *)(column))

KERNEL(point)
{
    return hm_point(job->plan, job->mask, count, in[0], in[1], out[0]);
}

KERNEL(circle)
{
    return hm_circle(TERRAIN, count, in[0], in[1], in[2], out[0]);
}

KERNEL(point_distance)
{
    return hm_distance(TERRAIN, count, in[0], in[1], NULL, out[0]);
}

KERNEL(circle_distance)
{
    return hm_distance(TERRAIN, count, in[0], in[1], in[2], out[0]);
}

KERNEL(nearest)
{
    return hm_nearest(TERRAIN, count, in[0], in[1], out[0], out[1], out[2]);
}

KERNEL(ray)
{
    if (count != 1)
        return hm_ray(TERRAIN, count, in[0], in[1], in[2], in[3], out[0]);
    hm_status status;
    FIRST(out[0]) =
        hm_ray_one(TERRAIN, FIRST(in[0]), FIRST(in[1]), FIRST(in[2]), FIRST(in[3]), &status);
    return status;
}

KERNEL(ray_hit)
{
    return hm_ray_hit(TERRAIN, count, in[0], in[1], in[2], in[3],
                      &(hm_ray_hits){out[0], out[1], out[2], out[3], out[4]});
}

KERNEL(sight)
{
    if (count != 1)
        return hm_sight(TERRAIN, count, in[0], in[1], in[2], in[3], out[0]);
    hm_status status;
    uint8_t *hit = out[0];
    *hit = hm_sight_one(TERRAIN, FIRST(in[0]), FIRST(in[1]), FIRST(in[2]), FIRST(in[3]), &status);
    return status;
}

KERNEL(cast)
{
    return hm_cast(TERRAIN, count, in[0], in[1], in[2], in[3], in[4], out[0]);
}

KERNEL(overlap)
{
    return hm_overlap(job->plan, job->mask, job->other, count, in[0], in[1], out[0]);
}

KERNEL(move)
{
    return hm_move(TERRAIN, count, &(hm_circles){in[0], in[1], in[2]}, in[3], in[4],
                   &(hm_moves){out[0], out[1], out[2], out[3]});
}

KERNEL(push)
{
    if (count != 1)
        return hm_push(TERRAIN, count, in[0], in[1], in[2], out[0], out[1]);
    hm_status status;
    const hm_vector place = hm_push_one(TERRAIN, FIRST(in[0]), FIRST(in[1]), FIRST(in[2]), &status);
    FIRST(out[0]) = place.x;
    FIRST(out[1]) = place.y;
    return status;
}

KERNEL(box_move)
{
    if (count != 1)
        return hm_box_move(TERRAIN, count, &(hm_boxes){in[0], in[1], in[2], in[3]}, in[4], in[5],
                           &(hm_moves){out[0], out[1], out[2], out[3]});
    hm_status status;
    const hm_move_end end = hm_box_move_one(TERRAIN, FIRST(in[0]), FIRST(in[1]), FIRST(in[2]),
                                            FIRST(in[3]), FIRST(in[4]), FIRST(in[5]), &status);
    FIRST(out[0]) = end.x;
    FIRST(out[1]) = end.y;
    FIRST(out[2]) = end.nx;
    FIRST(out[3]) = end.ny;
    return status;
}

KERNEL(walk)
{
    return hm_walk(job->plan, job->mask, job->other, count, &(hm_boxes){in[0], in[1], in[2], in[3]},
                   in[4], in[5], &(hm_moves){out[0], out[1], out[2], out[3]});
}

KERNEL(footprint)
{
    if (count != 1)
        return hm_footprint(TERRAIN, job->polygon, count, in[0], in[1], in[2], out[0]);
    hm_status status;
    uint8_t *hit = out[0];
    *hit =
        hm_footprint_one(TERRAIN, job->polygon, FIRST(in[0]), FIRST(in[1]), FIRST(in[2]), &status);
    return status;
}

KERNEL(footprint_distance)
{
    return hm_footprint_distance(TERRAIN, job->polygon, count, in[0], in[1], in[2], out[0]);
}

KERNEL(motion)
{
    return hm_motion(TERRAIN, job->polygon, count, &(hm_poses){in[0], in[1], in[2]},
                     &(hm_poses){in[3], in[4], in[5]}, out[0]);
}

KERNEL(scan)
{
    return hm_scan(TERRAIN, job->beams, job->beam_angles, count, in[0], in[1], in[2], out[0]);
}

KERNEL(signed_distance)
{
    return hm_signed(TERRAIN, count, in[0], in[1], out[0], out[1], out[2]);
}

KERNEL(normal)
{
    return hm_normal(TERRAIN, count, in[0], in[1], in[2], out[0], out[1]);
}

KERNEL(circle_pair)
{
    return hm_circle_pair(job->plan, count, &(hm_circles){in[0], in[1], in[2]},
                          &(hm_circles){in[3], in[4], in[5]}, out[0]);
}

KERNEL(box_pair)
{
    return hm_box_pair(job->plan, count, &(hm_boxes){in[0], in[1], in[2], in[3]},
                       &(hm_boxes){in[4], in[5], in[6], in[7]}, out[0]);
}

/* ---- Grids ---------------------------------------------------------------------------------- */

KERNEL(is_free)
{
    const int32_t *x = in[0], *y = in[1];
    uint8_t *answer = out[0];
    for (size_t i = 0; i < count; i++)
        answer[i] = hm_grid_is_free(job->grid, x[i], y[i]);
    return HM_OK;
}

KERNEL(read_flow)
{
    return hm_flow_read(job->flow, count, in[0], in[1], out[0], out[1]);
}

KERNEL(unit_vector)
{
    (void)job;
    const float slant = sqrtf(0.5f);
    const float vectors[2][9] = {{1, -1, 0, 0, slant, -slant, -slant, slant, 0},
                                 {0, 0, 1, -1, slant, -slant, slant, -slant, 0}};
    const uint32_t *direction = in[0];
    for (int axis = 0; axis < 2; axis++)
        for (size_t i = 0; i < count; i++)
            ((float *)out[axis])[i] = vectors[axis][direction[i] < 8 ? direction[i] : 8];
    return HM_OK;
}
