#include "kinds/common/rounding.h"

#include <string.h>

/* Float arithmetic is exact on quarters up to this size, so ties among them hold to the letter. */
#define LATTICE_LIMIT 256

static const char *const tie = "a wrong answer to a row that needs no rounding";

double rounding_epsilon(double x, double y, double r, double gone)
{
    return 0x1p-20 * (greater(fabs(x), fabs(y)) + r + gone + SMALLEST_SCALE);
}

static bool on_lattice(const float *values, size_t count)
{
    for (size_t c = 0; c < count; c++)
        if (fabsf(values[c]) > LATTICE_LIMIT || 4 * values[c] != floorf(4 * values[c]))
            return false;
    return true;
}

static struct vector origin(const struct claim *claim)
{
    return (struct vector){claim->row[0], claim->row[1]};
}

static struct vector along(struct vector from, struct vector direction, double distance)
{
    return (struct vector){from.x + distance * direction.x, from.y + distance * direction.y};
}

static double epsilon(const struct claim *claim, double r, double gone)
{
    return rounding_epsilon(claim->row[0], claim->row[1], r, gone);
}

static bool wall_within(const struct terrain *terrain, struct vector at, double distance)
{
    return classic_circle(terrain, at.x, at.y, distance);
}

/* ---- Hits. These rules see only answers that differ from the classic loop's. ---- */

static const char *hit_verdict(const struct claim *claim, bool allowed)
{
    return allowed ? NULL : claim->answer[0] != 0 ? "a false hit" : "a missed hit";
}

static const char *judge_point(const struct claim *claim)
{
    if (on_lattice(claim->row, 2))
        return tie;
    return hit_verdict(claim, point_may_be(claim->answer[0] != 0, claim->terrain, origin(claim),
                                           epsilon(claim, 0, 0)));
}

/* `inside` is how far a shape is inside another along one axis, and negative if they are apart. */
static bool within_slack(double inside_x, double inside_y, double slack)
{
    return fabs(lesser(inside_x, inside_y)) <= slack;
}

static const char *judge_bounds(const struct claim *claim)
{
    if (on_lattice(claim->row, 2))
        return tie;
    struct pixel_box box = claim->terrain->solid;
    struct vector at = origin(claim);
    return hit_verdict(claim, !pixel_box_is_empty(box) &&
                                  within_slack(lesser(at.x - box.left, box.right + 1 - at.x),
                                               lesser(at.y - box.top, box.bottom + 1 - at.y),
                                               epsilon(claim, 0, 0)));
}

static const char *judge_box_pair(const struct claim *claim)
{
    if (on_lattice(claim->row, 8))
        return tie;
    const float *a = claim->row, *b = claim->row + 4;
    double inside[2];
    for (int axis = 0; axis < 2; axis++)
        inside[axis] = lesser((double)a[axis] + a[2 + axis] - b[axis],
                              (double)b[axis] + b[2 + axis] - a[axis]);
    double slack = 3 * greater(epsilon(claim, 0, 0), rounding_epsilon(b[0], b[1], 0, 0));
    return hit_verdict(claim, within_slack(inside[0], inside[1], slack));
}

bool circle_pair_may_be(bool hit, const float *a, const float *b)
{
    double dx = (double)a[0] - b[0], dy = (double)a[1] - b[1], radii = (double)a[2] + b[2];
    if (hit == (dx * dx + dy * dy < radii * radii))
        return true;
    double slack =
        4 * greater(rounding_epsilon(a[0], a[1], radii, 0), rounding_epsilon(b[0], b[1], radii, 0));
    return fabs(hypot(dx, dy) - radii) <= slack && !(on_lattice(a, 3) && on_lattice(b, 3));
}

static const char *judge_circle_pair(const struct claim *claim)
{
    return hit_verdict(claim,
                       circle_pair_may_be(claim->answer[0] != 0, claim->row, claim->row + 3));
}

static const char *judge_circle(const struct claim *claim)
{
    if (on_lattice(claim->row, 3))
        return tie;
    const struct terrain *terrain = claim->terrain;
    double r = claim->row[2], slack = epsilon(claim, r, 0);
    if (claim->answer[0] != 0)
        return hit_verdict(claim, wall_within(terrain, origin(claim), r + 2 * slack));
    return hit_verdict(claim, r > 2 * slack ? !wall_within(terrain, origin(claim), r - 2 * slack)
                                            : point_may_be(false, terrain, origin(claim), slack));
}

/* ---- Samples ---- */

/* The directions of a ring or march: all round, or a ray's one. */
struct fan {
    const struct claim *claim;
    int count;
    const float *ray; /* dx and dy, or NULL */
};

/* Whether any sample at this distance is solid: under some allowed move, or if `surely`, under all.
 * A sample along an axis from a point on the lattice is exact, and cannot move. */
static bool any_solid(const struct fan *fan, double distance, double slack, bool surely)
{
    const struct claim *claim = fan->claim;
    bool exact = on_lattice(claim->row, 2) && on_lattice(&claim->job->step, 1) &&
                 4 * distance == floor(4 * distance) && distance <= LATTICE_LIMIT && !fan->ray;
    for (int k = 0; k < fan->count; k++) {
        struct vector direction =
            fan->ray ? unit_vector(fan->ray[0], fan->ray[1]) : classic_direction(k, fan->count);
        struct vector at = along(origin(claim), direction, distance);
        if (exact && direction.x * direction.y == 0
                ? terrain_point(claim->terrain, at.x, at.y)
                : point_may_be(!surely, claim->terrain, at, slack) != surely)
            return true;
    }
    return false;
}

static const char *judge_ring(const struct claim *claim)
{
    struct fan fan = {claim, claim->job->samples, NULL};
    double r = claim->row[2];
    bool hit = claim->answer[0] != 0;
    return hit_verdict(claim, any_solid(&fan, r, 3 * epsilon(claim, r, 0), !hit) == hit);
}

static const char *judge_steps(const struct fan *fan, double r, double first)
{
    const struct claim *claim = fan->claim;
    double answer = claim->answer[0], step = claim->job->step, slack = epsilon(claim, r, answer);
    for (int k = 0; first + k * step <= answer + slack; k++) {
        double d = first + k * step;
        if (d >= answer - slack && any_solid(fan, r + d, 3 * slack, false))
            return NULL;
        /* The classic loop found every sample before its answer free. */
        if (d < answer - slack && d >= claim->classic[0] - slack &&
            any_solid(fan, r + d, 3 * slack, true))
            return "the march went past a solid sample";
    }
    return answer >= claim->job->reach - slack ? NULL : "no sample is solid at that distance";
}

static const char *judge_march(const struct claim *claim)
{
    struct fan fan = {claim, claim->job->samples, NULL};
    if (strcmp(claim->job->shape, "circle") == 0)
        return judge_steps(&fan, claim->row[2], 0);
    double answer = claim->answer[0], slack = epsilon(claim, 0, answer);
    if (answer <= slack && point_may_be(true, claim->terrain, origin(claim), slack))
        return NULL;
    if (!point_may_be(false, claim->terrain, origin(claim), slack))
        return "a march from a solid pixel must give 0";
    return judge_steps(&fan, 0, 1);
}

static const char *judge_ray_march(const struct claim *claim)
{
    return judge_steps(&(struct fan){claim, 1, claim->row + 2}, 0, 0);
}

/* ---- Exact distances ---- */

/* A gap changes by no more than the point moves. */
static const char *judge_gap(const struct claim *claim)
{
    double r = strcmp(claim->job->shape, "circle") == 0 ? claim->row[2] : 0;
    double error = claim->answer[0] - claim->classic[0];
    if (fabs(error) <= (r > 0 ? 3 : 2) * epsilon(claim, r, claim->classic[0]))
        return NULL;
    return error > 0 ? "there is a nearer wall" : "there is no wall that near";
}

static const char *judge_nearest(const struct claim *claim)
{
    const char *fault = judge_gap(claim);
    if (fault)
        return fault;
    struct vector at = origin(claim), closest = {claim->answer[1], claim->answer[2]};
    double gap = claim->answer[0], slack = epsilon(claim, 0, gap);
    if (isnan(closest.x) != isnan(closest.y))
        return "only one of nx and ny is NaN";
    if (isnan(closest.x))
        return gap == claim->job->reach ? NULL : "nx and ny are NaN for a wall within reach";
    if (!(fabs(hypot(closest.x - at.x, closest.y - at.y) - gap) <= 3 * slack))
        return "(nx, ny) is not at that distance";
    if (!point_may_be(true, claim->terrain, closest, slack))
        return "(nx, ny) is not on a solid pixel";
    bool exact = on_lattice(claim->row, 2) && on_lattice(&claim->job->reach, 1);
    bool same = closest.x == claim->classic[1] && closest.y == claim->classic[2];
    bool far_tie = gap > LATTICE_LIMIT || (isnan(claim->classic[1]) && !exact);
    return on_lattice(claim->row, 2) && !same && !far_tie ? tie : NULL;
}

static bool is_axis(const float *direction)
{
    return direction[0] == 0 || direction[1] == 0;
}

static const char *judge_ray(const struct claim *claim)
{
    const float *way = claim->row + 2;
    struct vector direction = unit_vector(way[0], way[1]);
    double answer = claim->answer[0], slack = 2 * epsilon(claim, 0, answer);
    if (on_lattice(claim->row, 2) && (is_axis(way) || fabsf(way[0]) == fabsf(way[1])))
        return fabs(answer - claim->classic[0]) <= slack ? NULL : tie;
    if (answer > slack && !path_is_open(claim->terrain, origin(claim), direction, answer, slack))
        return "the ray went through a wall";
    if (answer < claim->job->reach - slack &&
        !point_may_be(true, claim->terrain, along(origin(claim), direction, answer), slack))
        return "the ray stopped where there is no wall";
    return NULL;
}

static const char *judge_cast(const struct claim *claim)
{
    const struct terrain *terrain = claim->terrain;
    const float *way = claim->row + 3;
    struct vector at = origin(claim), direction = unit_vector(way[0], way[1]);
    double answer = claim->answer[0], r = claim->row[2], slack = epsilon(claim, r, answer);
    if (on_lattice(claim->row, 3) && is_axis(way)) {
        /* Here the shallowest contact has a sine of sqrt(1 / 4r), which stretches the clearance. */
        double stretched = 2 * epsilon(claim, r, claim->classic[0]) * (1 + 2 * sqrt(r));
        if (fabs(answer - claim->classic[0]) > stretched)
            return answer < claim->classic[0] ? "the circle stuck where it can slide or move away"
                                              : "the circle went into a wall";
    }
    double clear = answer - slack;
    if (clear > 0 && (r > 2 * slack ? classic_contact(terrain, at.x, at.y, r - 2 * slack, way[0],
                                                      way[1], clear) < clear
                                    : !path_is_open(terrain, at, direction, answer, 2 * slack)))
        return "the circle went into a wall";
    /* One epsilon of clearance, and one each for the position, the radius and the answer. */
    if (answer < claim->job->reach - slack &&
        !wall_within(terrain, along(at, direction, answer), r + 4 * slack))
        return "the circle stopped short of any wall";
    return NULL;
}

static const char *judge_count(const struct claim *claim)
{
    return claim->answer[0] > claim->classic[0] ? "too many pixels" : "too few pixels";
}

static const struct rule {
    const char *kind;
    const char *(*exact)(const struct claim *claim);
    const char *(*other)(const struct claim *claim);
} rules[] = {
    {"point", judge_point, judge_bounds},
    {"circle-pair", judge_circle_pair, NULL},
    {"box-pair", judge_box_pair, NULL},
    {"circle", judge_circle, judge_ring},
    {"distance", judge_gap, judge_march},
    {"ray", judge_ray, judge_ray_march},
    {"cast", judge_cast, NULL},
    {"nearest", judge_nearest, NULL},
    {"overlap", judge_count, judge_count},
};

static const char *judge_range(const struct kind *kind, const struct claim *claim)
{
    for (size_t c = 0; c < kind->answer_count; c++) {
        double answer = claim->answer[c];
        if (answer == 0 && signbit(answer))
            return "zero must be +0";
        if (kind->answers[c].role == COLUMN_HIT && answer > 1)
            return "a hit must be 0 or 1";
        if (kind->answers[c].role == COLUMN_DISTANCE &&
            !(answer >= 0 && answer <= claim->job->reach))
            return "a distance must be from 0 to the reach";
    }
    return NULL;
}

const char *rounding_judge(const struct kind *kind, const struct claim *claim)
{
    const char *fault = judge_range(kind, claim);
    bool same = true;
    for (size_t c = 0; c < kind->answer_count; c++)
        same &= claim->answer[c] == claim->classic[c];
    if (fault || same)
        return fault;
    for (size_t k = 0; k < sizeof rules / sizeof *rules; k++)
        if (strcmp(rules[k].kind, kind->name) == 0)
            return (claim->job->method == HM_METHOD_EXACT ? rules[k].exact : rules[k].other)(claim);
    return "the answer differs from the classic loop's";
}
