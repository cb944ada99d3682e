/* Adversarial rows, for `verify`. Most are aimed at a corner of a wall, so that they
 * touch it, graze it or miss it by a hair. */
#pragma once

#include "engines/checker/scenario.h"
#include "engines/terrain.h"

/* Has the scenario's kind draw its `count` rows, and spoils a few. */
void hostile_rows(struct scenario *scenario, struct random *random);

/* ---- For the kinds' own generators ---- */

#define HOSTILE_CORNERS 64

struct hostile {
    struct scenario *scenario;
    struct random *random;
    struct terrain terrain;
    struct vector corners[HOSTILE_CORNERS];
    uint32_t wildness; /* one number in this many is extreme; 0 for none */
};

/* One row's place and size, and the corner that it is aimed at. */
struct shot {
    struct vector at, target;
    double r;
    bool on_lattice; /* its numbers are quarters, on which arithmetic is exact */
};

struct shot hostile_shot(struct hostile *source, bool has_radius);

/* Sets x, y and r. */
static inline void put_circle(float *row, struct shot shot)
{
    row[0] = (float)shot.at.x;
    row[1] = (float)shot.at.y;
    row[2] = (float)shot.r;
}

/* Mostly a body's; at times 0, tiny or huge. */
double hostile_radius(struct hostile *source);

/* Along an axis or a diagonal, at the shot's corner, along a tangent to it, or any way; and of any
 * length. */
struct vector hostile_direction(struct hostile *source, const struct shot *shot);

/* A displacement in such a direction: of no length, a frame's, as far as the shot's corner, or any.
 */
struct vector hostile_displacement(struct hostile *source, const struct shot *shot);

/* An angle that turns `ahead` to such a direction; at times with many whole turns added. */
double hostile_angle(struct hostile *source, const struct shot *shot, double ahead);

/* For a `hostile_case` whose settings make the classic loop read about `cost` pixels for a row. */
void hostile_afford(struct hostile *source, double cost);

/* Draws a row that is one position, then a radius, a direction, both or neither. */
void hostile_by_roles(struct hostile *source, float *row);

/* Sets `circle` to one of radius r that touches `other`, or nearly. Each is x, y and r. */
void hostile_neighbour(struct random *random, const float *other, double r, float *circle);

/* Values for a kind's `classic_cost`: a search all round, and a walk along a line. */
double cost_of_search(const hm_job *job);
double cost_of_walk(const hm_job *job);

static inline double either_way(struct random *random, double value)
{
    return one_in(random, 2) ? value : -value;
}

static inline double spread(struct random *random, double size)
{
    return random_between(random, -size, size);
}

/* Evenly spread over the orders of magnitude from 2^low to 2^high. */
static inline double any_scale(struct random *random, double low, double high)
{
    return exp2(random_between(random, low, high));
}
