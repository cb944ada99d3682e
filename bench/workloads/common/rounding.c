#include "workloads/common/rounding.h"

#include <float.h>

bool on_lattice(const float *values, size_t count)
{
    for (size_t c = 0; c < count; c++)
        if (fabsf(values[c]) > LATTICE_LIMIT || 4 * values[c] != floorf(4 * values[c]))
            return false;
    return true;
}

const char *judge_hit(const struct claim *claim, bool allowed)
{
    return allowed ? NULL : claim->answer[0] != 0 ? "a false hit" : "a missed hit";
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

/* How far the direction of a beam may be off, in radians. */
static double beam_doubt(const struct claim *claim)
{
    return claim->kind->width ? rounding_turn(claim->row[2]) : 0;
}

/* A method that takes samples tests points all round the rim. Any other tests its point or circle
 * along one line. */
bool any_solid(const struct claim *claim, double gone, double slack, bool surely)
{
    const struct terrain *terrain = claim->terrain;
    double r = claim_radius(claim);
    if (!claim_takes(claim, TAKES_SAMPLES)) {
        struct vector at = along(claim_origin(claim), claim_direction(claim), gone);
        return r > 0
                   ? circle_may_be(!surely, terrain, at, r, slack / 2) != surely
                   : point_may_be(!surely, terrain, at, slack + beam_doubt(claim) * gone) != surely;
    }
    /* A sample along an axis from a point on the lattice is exact, and cannot move. */
    double distance = r + gone;
    bool exact = on_lattice(claim->row, 2) && on_lattice(&claim->job->step, 1) &&
                 4 * distance == floor(4 * distance) && distance <= LATTICE_LIMIT;
    for (int k = 0; k < claim->job->samples; k++) {
        struct vector direction = classic_direction(k, claim->job->samples);
        struct vector at = along(claim_origin(claim), direction, distance);
        if (exact && direction.x * direction.y == 0
                ? terrain_point(terrain, at.x, at.y)
                : point_may_be(!surely, terrain, at, slack) != surely)
            return true;
    }
    return false;
}

const char *judge_steps(const struct claim *claim)
{
    double answer = claim->answer[0], step = claim->job->step,
           slack = claim_epsilon(claim, claim_radius(claim), answer);
    /* A march all round a point starts a pixel away from it. */
    double first = claim_takes(claim, TAKES_SAMPLES) && !kind_has_input(claim->kind, COLUMN_RADIUS);
    for (int k = 0; first + k * step <= answer + slack; k++) {
        double d = first + k * step;
        if (d >= answer - slack && any_solid(claim, d, 3 * slack, false))
            return NULL;
        /* The classic loop found every sample before its answer free. */
        if (d < answer - slack && d >= claim->classic[0] - slack &&
            any_solid(claim, d, 3 * slack, true))
            return "the march went past a solid sample";
    }
    return answer >= claim->job->reach - slack ? NULL : "no sample is solid at that distance";
}

/* A path never turns back on an axis. So a beam within its doubt of an axis is also tried as if it
 * leant the other way. */
static bool beam_has_path(const struct claim *claim, struct vector direction, double aside)
{
    if (path_is_open(claim->terrain, claim_origin(claim), direction, claim_distance(claim), aside))
        return true;
    double *lean = fabs(direction.x) < fabs(direction.y) ? &direction.x : &direction.y;
    if (fabs(*lean) >= beam_doubt(claim))
        return false;
    *lean = *lean < 0 ? 0 : -DBL_MIN;
    return path_is_open(claim->terrain, claim_origin(claim), unit_vector(direction.x, direction.y),
                        claim_distance(claim), aside);
}

const char *judge_ray_path(const struct claim *claim)
{
    struct vector from = claim_origin(claim), direction = claim_direction(claim);
    double answer = claim_distance(claim), slack = 2 * claim_epsilon(claim, 0, answer);
    double aside = slack + beam_doubt(claim) * answer;
    if (answer > slack && !beam_has_path(claim, direction, aside))
        return "the ray went through a wall";
    if (claim->answer[0] < claim->job->reach - slack &&
        !point_may_be(true, claim->terrain, along(from, direction, answer), aside))
        return "the ray stopped where there is no wall";
    return NULL;
}

/* A gap changes by no more than the point moves. */
const char *judge_gap(const struct claim *claim)
{
    double r = claim_radius(claim), error = claim->answer[0] - claim->classic[0];
    double slack = (r > 0 ? 3 : 2) * claim_epsilon(claim, r, claim->classic[0]);
    if (claim->answer[0] == claim->classic[0] || fabs(error) < slack)
        return NULL;
    return error > 0 ? "there is a nearer wall" : "there is no wall that near";
}

const char *rounding_judge(const struct claim *claim)
{
    const struct kind *kind = claim->kind;
    bool same = true;
    for (size_t c = 0; c < kind->answer_count; c++) {
        const char *fault =
            column_answer_fault(&kind->answers[c], claim->answer[c], claim->job->reach);
        if (fault)
            return fault;
        same &= claim->answer[c] == claim->classic[c];
    }
    return same ? NULL : kind_method(kind, claim->job->method)->judge(claim);
}
