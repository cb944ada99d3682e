/* The rounding rule. An answer is right if double precision gives it once each position, sample,
 * radius, size and the answer itself may move by
 *
 *     epsilon = 2^-20 x (largest |x| or |y| + r + distance gone + 2^-40).
 *
 * A hair's move can change an answer by any amount, as when a ray grazes a corner. So there is no
 * tolerance on answers: each rule asks whether some allowed move gives this one. */
#pragma once

#include "engines/terrain.h"
#include "model/kind.h"

/* Float arithmetic is exact on quarters up to this size, so ties among them hold to the letter. */
#define LATTICE_LIMIT 256
#define WRONG_TIE "a wrong answer to a row that needs no rounding"

/* One valid row, an engine's answers to it, and the classic loop's. */
struct claim {
    const struct kind *kind;
    const hm_job *job;
    const struct terrain *terrain;
    float row[KIND_MAX_INPUTS];
    size_t part; /* which of the row's answers these are, where a column holds several */
    double answer[KIND_MAX_ANSWERS], classic[KIND_MAX_ANSWERS];
};

/* NULL if the answers are right, or else a static phrase that says what is wrong. */
const char *rounding_judge(const struct claim *claim);

/* ---- For the kinds' own judges ---- */

static inline struct vector claim_origin(const struct claim *claim)
{
    return (struct vector){claim->row[0], claim->row[1]};
}

/* 0 if the row has none. */
static inline double claim_radius(const struct claim *claim)
{
    return kind_has_input(claim->kind, COLUMN_RADIUS) ? claim->row[2] : 0;
}

/* The unit vector along a scan's beam, or else along the direction that the row ends with. */
static inline struct vector claim_direction(const struct claim *claim)
{
    const float *way = claim->row + claim->kind->input_count - 2;
    return claim->kind->width ? vector_at(claim->row[2] + beam_angle(claim->job, (int)claim->part))
                              : unit_vector(way[0], way[1]);
}

static inline bool claim_takes(const struct claim *claim, enum kind_option option)
{
    return kind_takes(claim->kind, claim->job->method, option);
}

static inline double claim_epsilon(const struct claim *claim, double r, double gone)
{
    return rounding_epsilon(claim->row[0], claim->row[1], r, gone);
}

/* The first answer or, if that is infinite, a distance at which the whole map lies behind. */
static inline double claim_distance(const struct claim *claim)
{
    const struct terrain *terrain = claim->terrain;
    struct vector origin = claim_origin(claim);
    return isinf(claim->answer[0])
               ? 1.01 * hypot(fabs(origin.x) + terrain->width, fabs(origin.y) + terrain->height)
               : claim->answer[0];
}

static inline bool wall_within(const struct terrain *terrain, struct vector at, double distance)
{
    return classic_circle(terrain, at.x, at.y, distance);
}

/* `inside` is how far a shape is inside another along one axis, and negative if they are apart. */
static inline bool within_slack(double inside_x, double inside_y, double slack)
{
    return fabs(lesser(inside_x, inside_y)) <= slack;
}

static inline bool is_axis(const float *direction)
{
    return direction[0] == 0 || direction[1] == 0;
}

/* How far an angle may be off, in radians. */
static inline double rounding_turn(double angle)
{
    return 0x1p-20 * (1 + fabs(angle));
}

/* Whether it is a unit vector, as nearly as floats allow. */
static inline bool is_unit(struct vector direction)
{
    return fabs(vector_length(direction) - 1) <= 0x1p-20;
}

/* Whether all are quarters within LATTICE_LIMIT. */
bool on_lattice(const float *values, size_t count);

/* NULL if `allowed`, and otherwise the phrase for the claim's wrong hit or miss. */
const char *judge_hit(const struct claim *claim, bool allowed);

/* These judge the first answer: as the distance from a point or a circle to the nearest wall, as
 * the distance that a ray goes, and as the first step of a march that has a solid sample. */
const char *judge_gap(const struct claim *claim);
const char *judge_ray_path(const struct claim *claim);
const char *judge_steps(const struct claim *claim);

/* Whether a sample is solid once the method has gone this far: under some allowed move or, if
 * `surely`, all. */
bool any_solid(const struct claim *claim, double gone, double slack, bool surely);

/* Whether the rule allows this verdict on two circles, each given as x, y and r. */
bool circle_pair_may_be(bool hit, const float *a, const float *b);

/* Whether some pixel within `slack` of the point, along each axis, is solid or free as asked. */
bool point_may_be(bool solid, const struct terrain *terrain, struct vector at, double slack);

/* Whether a circle whose place and radius may each move by `slack` can hit, or be free, as asked.
 */
bool circle_may_be(bool hit, const struct terrain *terrain, struct vector at, double r,
                   double slack);

/* Whether something that stays within `slack` of the line from `from` can go `distance` along it
 * on free pixels that share edges. */
bool path_is_open(const struct terrain *terrain, struct vector from, struct vector direction,
                  double distance, double slack);

/* False only if a circle that stays within `slack` of free places surely has no way between the two
 * that is at most `longest`. */
bool has_way_round(const struct terrain *terrain, struct vector from, struct vector to, double r,
                   double longest, double slack);

/* Whether a ray or a circle comes out of its first wall before it has gone as far as the answer.
 * `classic` has the exact one. */
bool passes_first_wall(const struct claim *claim);
