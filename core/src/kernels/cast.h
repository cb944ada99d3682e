/* One circle's cast, in double. The radius is taken to grow by CAST_MARGIN x (position + radius +
 * distance gone), which leaves the room that the caller's rounding of the move may need. */
#ifndef HM_CAST_H
#define HM_CAST_H

#include "circle.h"
#include "plan.h"

/* In units of 2^-24, the caller's move and a test after it can be off by 10, and the header's
 * epsilon allows 16. The margin lies between the two. */
#define CAST_MARGIN (11 * 0x1p-24)
/* Below this, squares of floats underflow, so the margin shrinks no further. */
#define SMALLEST_SCALE 0x1p-40
/* Below this radius, the square of a gap of exactly r can underflow, and the circle test then hits.
 */
#define UNDERFLOWING_RADIUS 0x1p-60

struct cast_axis {
    double origin, direction; /* the direction's two parts make a unit vector */
};

struct cast {
    const hm_mask *mask;
    struct cast_axis x, y;
    double r;
    double padded; /* the radius with its margin at the start */
    double distance;
    /* A move of less than this may round into a corner that the circle is leaving. */
    double shortest;
    /* Where it first comes within the margin of a corner that does not stop it. */
    double first_graze;
};

INLINE double position(struct cast_axis axis, double distance)
{
    return axis.origin + distance * axis.direction;
}

INLINE int32_t whole_below(double v)
{
#if LANES > 1
    return (int32_t)floor(v); /* one instruction wherever there are vectors */
#else
    const int32_t whole = (int32_t)v;
    return whole - (v < whole);
#endif
}

INLINE double lesser(double a, double b)
{
    return a < b ? a : b;
}

INLINE double greater(double a, double b)
{
    return a > b ? a : b;
}

/* A radius with room for the margin and for rounding, all the way to its `end`. */
INLINE vf padded_radius(vf x, vf y, vf r, vf end)
{
    return r + 3.0f * rounding_slack(x, y, r + end);
}

/* How far a point goes before it is `beyond` past the span from `low` to `high` on one axis. */
INLINE vf distance_past(vf origin, vf direction, int32_t low, int32_t high, vf beyond)
{
    const vf ahead = pick(less(direction, splat(0)), origin - (float)low, (float)high - origin);
    return max_f(ahead + beyond, splat(0)) / max_f(abs_f(direction), splat(0x1p-30f));
}

/* How far casts along the unit vector (ux, uy) need be followed: to the cap or, if there is none,
 * until every wall is behind them. */
INLINE vf cast_end(const hm_plan *plan, const hm_mask *mask, vf x, vf y, vf r, vf ux, vf uy)
{
    if (plan->cap < INFINITY)
        return splat(plan->cap);
    const hm_box box = mask->outside ? mask_area(mask) : mask->bounds;
    const vf beyond = r + 8.0f * rounding_slack(x, y, r + 8 * HM_MAX_SIDE);
    return min_f(distance_past(x, ux, box.x, box_right(box), beyond),
                 distance_past(y, uy, box.y, box_bottom(box), beyond));
}

/* Sets up the cast of a valid row, but for its distance. */
INLINE void start_cast(struct cast *cast, const hm_mask *mask, double x, double y, double r,
                       double dx, double dy)
{
    const double length = sqrt(dx * dx + dy * dy);
    cast->mask = mask;
    cast->x = (struct cast_axis){x, dx / length};
    cast->y = (struct cast_axis){y, dy / length};
    cast->r = r;
    cast->padded = r + CAST_MARGIN * (greater(fabs(x), fabs(y)) + r + SMALLEST_SCALE);
    cast->shortest = 0;
    cast->first_graze = INFINITY;
}

/* The square of a distance after which the circle has left the margin of any corner that it started
 * within. */
INLINE double squared_escape(const struct cast *cast)
{
    return 4 * (cast->padded - cast->r) * cast->padded;
}

/* An axis is mirrored so that the circle moves forward along it. Pixel p then becomes ~p. */
INLINE double forward_sign(struct cast_axis axis)
{
    return copysign(1, axis.direction + 0.0); /* adding 0 turns -0 into +0 */
}

INLINE int32_t mirror_bits(struct cast_axis axis)
{
    return (int32_t)forward_sign(axis) >> 1;
}

/* The faces across one axis, which is mirrored. */
struct faces_ahead {
    double origin;
    double lead;        /* where the leading point starts */
    double speed, pace; /* of that point, and the inverse */
};

INLINE struct faces_ahead faces_ahead_of(const struct cast *cast, struct cast_axis along)
{
    const double origin = along.origin * forward_sign(along);
    const double speed = fabs(along.direction) + CAST_MARGIN;
    return (struct faces_ahead){origin, origin + cast->padded, speed, 1 / speed};
}

INLINE double distance_to_face(const struct faces_ahead *faces, int32_t line)
{
    return greater((line - faces->lead) * faces->pace, 0);
}

/* The pixel on one axis that the circle's centre is in after `distance`. Between two pixels, it is
 * the one that the circle is moving into. */
INLINE int32_t pixel_after(struct cast_axis axis, double distance)
{
    return whole_below(position(axis, distance) * forward_sign(axis)) ^ mirror_bits(axis);
}

/* Where a corner lies from the circle's way. */
struct corner_pass {
    double along, aside;
    double radius;     /* with the margin there */
    double half_chord; /* squared; above 0 if the circle touches the corner */
};

INLINE struct corner_pass pass_corner(const struct cast *cast, int32_t x, int32_t y)
{
    const double dx = x - cast->x.origin, dy = y - cast->y.origin;
    const double along = dx * cast->x.direction + dy * cast->y.direction;
    const double aside = dx * cast->y.direction - dy * cast->x.direction;
    /* The radius differs by CAST_MARGIN^2 between here, abreast of the corner, and the contact. */
    const double radius = cast->padded + CAST_MARGIN * along;
    return (struct corner_pass){along, aside, radius, radius * radius - aside * aside};
}

INLINE double distance_to_corner(const struct corner_pass *pass)
{
    return pass->along - sqrt(fabs(pass->half_chord)) + CAST_MARGIN * pass->radius;
}

/* A little over the way from any point to the nearest pixel corner. */
#define HALF_DIAGONAL 0.71f

/* A lower bound on the gap at each centre. `known` is the entry at its circle_offset. */
INLINE vf clearance_around(const struct terrain *terrain, vf x, vf y, vf r, vi known)
{
    vf clearance = terrain->corners ? sqrt_f(squared_gap_of(known & 0xffff)) - HALF_DIAGONAL
                                    : clearance_of(known);
    const vmask too_large =
        both(less(splat(LARGEST_ON_INDEX), r), less(splat(LARGEST_ON_INDEX), clearance));
    if (terrain->corners && any(too_large))
        clearance = max_f(clearance, block_clearance(terrain, pixels_at(terrain, x, y)));
    if (terrain->words[-1]) /* the outside is solid */
        return clearance;
    const vf beyond =
        max_f(max_f(-x, x - (float)terrain->width), max_f(-y, y - (float)terrain->height));
    return max_f(clearance, beyond);
}

/* Answers a valid row with a radius, that does not hit where it starts, and meets nothing for
 * `clear` pixels. */
void KERNEL(cast_row)(const struct query *query, size_t row, float clear);

/* The rows of the vector at `first` whose radius is 0. */
INLINE vmask points_among(const struct query *query, size_t first)
{
    return both(first_lanes(query->count - first),
                equal(load_column(query->r, first, query->count), splat(0)));
}

/* Answers those rows, and reports none as invalid. */
void KERNEL(cast_points)(const struct query *query);

/* Answers every row as if its radius were 0, which needs no list. */
void KERNEL(cast_as_points)(const struct query *query);

/* The answer for one valid row whose radius is 0. */
float KERNEL(cast_point)(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                         float y, float dx, float dy);

/* Tries the convex corners that the circle meets between two distances. */
void KERNEL(meet_cast_corners)(struct cast *cast, double from, double to);

#endif
