/* Draws round bodies that are about to meet a wall: each starts free, within one step of touching.
 * Every such place is as likely as any other. */
#pragma once

#include "engines/terrain.h"
#include "support/error.h"
#include "support/random.h"

#define MOVING_LEAST_SPEED (1.0 / 64) /* pixels */

struct moving_body {
    struct vector start;
    double r, gap;
};

struct moving_range {
    double least_radius, most_radius, speed; /* pixels */
    double extent; /* how much further from a wall a body may start, if it is not round */
};

/* Fails if it finds no room for such a body. Destroy the result with moving_bodies_destroy. */
struct moving_bodies *moving_bodies_create(hm_picture picture, hm_fill outside,
                                           struct moving_range range, struct random *random,
                                           struct error *error);
void moving_bodies_destroy(struct moving_bodies *bodies);

struct moving_body moving_bodies_draw(struct moving_bodies *bodies, struct random *random);
