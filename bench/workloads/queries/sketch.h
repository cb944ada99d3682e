/* A close-up of the query that a setting gets most wrong, as strokes in the map's pixels. */
#pragma once

#include "engines/terrain.h"
#include "model/illustration.h"
#include "model/kind.h"

struct worst_query {
    const struct kind *kind;
    const hm_job *job;
    const struct terrain *terrain;
    const float *row;
    size_t part; /* which of the row's answers is wrong, where a column holds several */
    double answer, exact;
    const char *unit; /* "px" or "m" */
    double units_a_pixel;
};

/* ---- For the kinds' own sketches ---- */

/* A query that looks all round from a point, or from a circle whose radius is its third input. */
void sketch_around(const struct worst_query *query, struct sketch *sketch);

/* A body of radius r, which may be 0, that goes along a unit direction. */
void sketch_along(const struct worst_query *query, double r, struct vector direction,
                  struct sketch *sketch);

void sketch_add(struct sketch *sketch, enum stroke_type type, struct vector from, struct vector to,
                double size);

/* Shows at least `half` each way from `middle`. */
void sketch_frame(struct sketch *sketch, struct vector middle, double half);

/* A length in the user's units: "1.50 px". */
const char *sketch_length(const struct worst_query *query, double pixels);
