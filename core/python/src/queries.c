/* The queries on a mask, and those on pairs of shapes. */
#include "query.h"

#define KERNEL(name) \
    static hm_status name(const struct job *job, size_t count, void *const *in, void *const *out)
#define TERRAIN job->plan, job->mask, job->index

KERNEL(point)
{
    return hm_point(job->plan, job->mask, count, in[0], in[1], out[0]);
}

KERNEL(circle)
{
    return hm_circle(TERRAIN, count, in[0], in[1], in[2], out[0]);
}

KERNEL(distance)
{
    return hm_distance(TERRAIN, count, in[0], in[1], in[2], out[0]);
}

KERNEL(nearest)
{
    return hm_nearest(TERRAIN, count, in[0], in[1], out[0], out[1], out[2]);
}

KERNEL(ray)
{
    return hm_ray(TERRAIN, count, in[0], in[1], in[2], in[3], out[0]);
}

KERNEL(ray_hit)
{
    return hm_ray_hit(TERRAIN, count, in[0], in[1], in[2], in[3],
                      &(hm_ray_hits){out[0], out[1], out[2], out[3], out[4]});
}

KERNEL(sight)
{
    return hm_sight(TERRAIN, count, in[0], in[1], in[2], in[3], out[0]);
}

KERNEL(cast)
{
    const float *x = in[0], *y = in[1], *r = in[2], *dx = in[3], *dy = in[4];
    float *distance = out[0];
    const hm_status status = hm_cast(TERRAIN, count, x, y, r, dx, dy, distance);
    for (size_t i = 0; job->frame && status <= HM_INVALID_ROWS && i < count; i++)
        if (r[i] == 0)
            distance[i] =
                frame_shorten_cast(job->frame, (float[]){x[i], y[i], 0, dx[i], dy[i]}, distance[i]);
    return status;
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
    return hm_push(TERRAIN, count, in[0], in[1], in[2], out[0], out[1]);
}

KERNEL(box_move)
{
    return hm_box_move(TERRAIN, count, &(hm_boxes){in[0], in[1], in[2], in[3]}, in[4], in[5],
                       &(hm_moves){out[0], out[1], out[2], out[3]});
}

KERNEL(walk)
{
    return hm_walk(job->plan, job->mask, job->other, count, &(hm_boxes){in[0], in[1], in[2], in[3]},
                   in[4], in[5], &(hm_moves){out[0], out[1], out[2], out[3]});
}

KERNEL(footprint)
{
    return hm_footprint(TERRAIN, job->polygon, count, in[0], in[1], in[2], out[0]);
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

/* For the calls that only convert units: the roles of their columns do all the work. */
KERNEL(same_pair)
{
    (void)job;
    memcpy(out[0], in[0], count * sizeof(float));
    memcpy(out[1], in[1], count * sizeof(float));
    return HM_OK;
}

#define MARCH_LIMIT "samples x reach / step is above a march's limit of 16777216"

/* clang-format off */
#define CIRCLE XY, RADIUS("r")
#define MOVES {XY, NORMAL("nx", "ny")}, "Move"
#define MOVING_BOX XY, SIZE("width", "height"), DISPLACEMENT

const struct query mask_queries[] = {
    {"point", point, {XY}, {HIT}, .method = "bounds"},
    {"circle", circle, {CIRCLE}, {HIT}, .method = "ring", .saving = 8},
    {"distance", distance, {XY}, {DISTANCE}, .method = "march", .saving = 10, .limit = MARCH_LIMIT},
    {"circle_distance", distance, {CIRCLE}, {DISTANCE}, .method = "march", .saving = 10,
     .limit = MARCH_LIMIT},
    {"nearest", nearest, {XY}, {DISTANCE, XY}, "Nearest", .saving = 50},
    {"ray", ray, {XY, DIRECTION}, {DISTANCE}, .method = "march", .saving = 10, .uses_rays = true},
    {"ray_hit", ray_hit, {XY, DIRECTION},
     {DISTANCE, PIXEL("pixel_x", "pixel_y"), NORMAL("nx", "ny")}, "RayHit",
     .saving = 10, .uses_rays = true},
    {"sight", sight, {POSITION("x1", "y1"), POSITION("x2", "y2")}, {HIT}, .method = "march",
     .saving = 10, .uses_rays = true},
    {"cast", cast, {CIRCLE, DIRECTION}, {DISTANCE}, .method = "substep", .saving = 20},
    {"overlap", overlap, {XY}, {{"pixels", COLUMN_COUNT, TYPE_UINT32}}, .method = "bounds",
     .needs_pixels = true, .extra = WITH_MASK},
    {"move", move, {CIRCLE, DISPLACEMENT}, MOVES, .saving = 20},
    {"push", push, {CIRCLE}, {XY}, "Vector", .saving = 10},
    {"box_move", box_move, {MOVING_BOX}, MOVES, .needs_pixels = true, .saving = 2},
    {"walk", walk, {MOVING_BOX}, MOVES, .needs_pixels = true},
    {"walk_on_platforms", walk, {MOVING_BOX}, MOVES, .extra = WITH_MASK},
    {"footprint_points", footprint, {XY, ANGLE}, {HIT}, .method = "points", .saving = 2},
    {"footprint", footprint, {XY, ANGLE}, {HIT}, .method = "outline", .extra = WITH_POLYGON,
     .saving = 5, .limit = "the outline has more samples than the limit of 16777216"},
    {"footprint_distance", footprint_distance, {XY, ANGLE}, {DISTANCE}, .extra = WITH_POLYGON,
     .saving = 50},
    {"motion", motion, {POSE("1"), POSE("2")}, {HIT}, .method = "substep", .extra = WITH_POLYGON,
     .saving = 5},
    {"scan", scan, {XY, ANGLE}, {DISTANCE}, .method = "march", .extra = WITH_BEAMS, .saving = 10,
     .uses_rays = true},
    {"signed", signed_distance, {XY},
     {{"distance", COLUMN_SIGNED_DISTANCE, TYPE_FLOAT}, NORMAL("gx", "gy")}, "Gradient",
     .saving = 50},
    {"normal", normal, {CIRCLE}, {NORMAL("nx", "ny")}, "Vector", .saving = 8,
     .max_radius = HM_MAX_NORMAL_RADIUS},

    {"circle_pair", circle_pair,
     {POSITION("x1", "y1"), RADIUS("r1"), POSITION("x2", "y2"), RADIUS("r2")}, .answers = {HIT}},
    {"box_pair", box_pair,
     {POSITION("x1", "y1"), SIZE("width1", "height1"),
      POSITION("x2", "y2"), SIZE("width2", "height2")}, .answers = {HIT}},

    {"to_pixels", same_pair, {XY}, {PLAIN("x"), PLAIN("y")}, .result = "Vector"},
    {"from_pixels", same_pair, {PLAIN("x"), PLAIN("y")}, {XY}, .result = "Vector"},
    {0},
};
/* clang-format on */
