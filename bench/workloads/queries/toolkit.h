/* What a kind's file builds on. */
#pragma once

#include "engines/classic.h"
#include "engines/library.h"
#include "engines/plain.h"
#include "model/illustration.h"
#include "workloads/common/generate.h"
#include "workloads/common/hostile.h"
#include "workloads/common/rounding.h"
#include "workloads/kinds.h"
#include "workloads/queries/classic_bodies.h"

/* Defines the loops over a batch for NAME_kind, from its two functions for one row. */
#define ROW_LOOPS(name, answer_single, answer_classic) \
    SINGLES_LOOP(name, answer_single)                  \
    CLASSIC_LOOP(name, answer_classic)

/* The members of NAME_kind that name its workload, its call for a batch and its ROW_LOOPS. */
#define ROW_QUERY(name, run_library)                                                    \
    .workload = &queries_workload, .library = (run_library), .singles = name##_singles, \
    .classic = name##_classic

/* ---- For close-ups ---- */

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
