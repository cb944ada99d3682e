/* A close-up of the query that a setting gets most wrong, as strokes in the map's pixels. */
#pragma once

#include "model/illustration.h"
#include "workloads/common/rounding.h"
#include "workloads/queries/classic_bodies.h"

/* A query that looks all round from a point, or from a circle whose radius is its third input. */
void sketch_around(const struct claim *claim, struct sketch *sketch);

/* A ray or a circle that goes along one line. */
void sketch_along(const struct claim *claim, struct sketch *sketch);

void sketch_add(struct sketch *sketch, enum stroke_type type, struct vector from, struct vector to,
                double size);

/* A stroke along each edge. */
void sketch_outline(struct sketch *sketch, enum stroke_type type,
                    const struct posed_polygon *polygon, double size);

/* Shows at least `half` each way from `middle`. */
void sketch_frame(struct sketch *sketch, struct vector middle, double half);
