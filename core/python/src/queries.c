/* The queries on a mask, and those on pairs of shapes. */
#include "call.h"

/* In the world's units, a point's cast may have to stop a little sooner. */
KERNEL(cast_in_frame)
{
    const struct map_frame *frame = call_of(job)->frame;
    const float *x = in[0], *y = in[1], *r = in[2], *dx = in[3], *dy = in[4];
    float *distance = out[0];
    const hm_status status = cast(job, count, in, out);
    for (size_t i = 0; frame && status <= HM_INVALID_ROWS && i < count; i++)
        if (r[i] == 0)
            distance[i] =
                frame_shorten_cast(frame, (float[]){x[i], y[i], 0, dx[i], dy[i]}, distance[i]);
    return status;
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
    {"distance", point_distance, {XY}, {DISTANCE}, .method = "march", .saving = 10,
     .limit = MARCH_LIMIT},
    {"circle_distance", circle_distance, {CIRCLE}, {DISTANCE}, .method = "march", .saving = 10,
     .limit = MARCH_LIMIT},
    {"nearest", nearest, {XY}, {DISTANCE, XY}, "Nearest", .saving = 50},
    {"ray", ray, {XY, DIRECTION}, {DISTANCE}, .method = "march", .saving = 10, .uses_rays = true},
    {"ray_hit", ray_hit, {XY, DIRECTION},
     {DISTANCE, PIXEL("pixel_x", "pixel_y"), NORMAL("nx", "ny")}, "RayHit",
     .saving = 10, .uses_rays = true},
    {"sight", sight, {POSITION("x1", "y1"), POSITION("x2", "y2")}, {HIT}, .method = "march",
     .saving = 10, .uses_rays = true},
    {"cast", cast_in_frame, {CIRCLE, DIRECTION}, {DISTANCE}, .method = "substep", .saving = 20},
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
