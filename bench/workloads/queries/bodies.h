/* What the kinds that move bodies share. */
#pragma once

#include "engines/checker/check.h"
#include "workloads/queries/toolkit.h"

static inline struct vector claim_end(const struct claim *claim)
{
    return (struct vector){claim->answer[0], claim->answer[1]};
}

static inline struct moved moved_of(const double *answers)
{
    return (struct moved){{answers[0], answers[1]}, {answers[2], answers[3]}};
}

static inline bool moves_agree(struct moved a, struct moved b, double slack)
{
    return a.normal.x == b.normal.x && a.normal.y == b.normal.y &&
           distance_between(a.end, b.end) <= slack;
}

static inline hm_moves moves_of(const hm_batch *batch)
{
    return (hm_moves){batch->answer[0], batch->answer[1], batch->answer[2], batch->answer[3]};
}

static inline void put_moved(struct moved moved, double *answers)
{
    answers[0] = moved.end.x;
    answers[1] = moved.end.y;
    answers[2] = moved.normal.x;
    answers[3] = moved.normal.y;
}

static inline void put_move_end(hm_move_end end, double *answers)
{
    put_moved((struct moved){{end.x, end.y}, {end.nx, end.ny}}, answers);
}

/* ---- For judges of rows that start with a circle's x, y and r ---- */

/* Where a push must leave the circle, to within 8 `slack`: where it is, or straight out of its
 * nearest wall. NaN if neither is sure to be free. */
struct vector sure_push(const struct claim *claim, double slack);

/* Whether a pixel corner nearer than `distance` surely has room for the circle. */
bool has_nearer_corner(const struct claim *claim, double distance, double slack);

const char *judge_move(const struct claim *claim);

/* ---- For `verify` ---- */

/* A hostile circle, small enough for the searches of its judge. Many rest against a wall. */
struct shot hostile_body(struct hostile *source);

/* A value for `classic_cost`. */
double cost_of_push(const hm_job *job);

/* Leaves in the checker's `other` whether the engine's own `circle` calls each row a hit. That has
 * the last word on whether a body is free. *own is false if the engine has no `circle`. */
bool ask_own_circle(struct checker *checker, const struct session *tested, const struct row *rows,
                    size_t count, bool *own);

/* The engine's own `circle` must call a body free after a push, and after a move if it was before.
 */
bool check_ends_free(struct checker *checker, const struct session *tested);

/* The same for circles that are moved as far as their casts allow, and can be cast away again. */
bool check_landings(struct checker *checker, const struct session *tested);

/* Draws a circle or a box where it starts, and where it should end. */
void sketch_journey(const struct claim *claim, struct sketch *sketch);

/* ---- For rows of a box and its move ---- */

static inline struct body_box box_of(const float *row)
{
    return (struct body_box){{row[0], row[1]}, {row[2], row[3]}};
}

/* A negative margin shrinks it. */
static inline struct body_box grown(struct body_box box, double margin)
{
    return (struct body_box){{box.at.x - margin, box.at.y - margin},
                             {box.size.x + 2 * margin, box.size.y + 2 * margin}};
}

/* The placement is of its middle. */
void generate_box(struct generator *generator, struct batch *rows, size_t row);
double box_extent(const struct generator *generator);

/* One of its corners goes the way of a hostile point, and the rest of it mostly trails behind. */
void draw_hostile_box(struct hostile *source, float *row);

/* A box that has moved must be able to move again, which one that is in a wall cannot. */
bool check_not_buried(struct checker *checker, const struct session *tested);

/* ---- For the kinds that place a footprint. Each is as in struct kind. ---- */

void generate_footprint(struct generator *generator, struct batch *rows, size_t row);
double footprint_extent(const struct generator *generator);
void draw_hostile_footprint(struct hostile *source);
