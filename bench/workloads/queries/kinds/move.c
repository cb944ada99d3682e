/* Where a circle ends when it moves, sliding along the walls that it meets. */
#include "workloads/queries/bodies.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    hm_moves moves = moves_of(batch);
    return hm_move(library->plan, library->mask, library->index, batch->count,
                   &(hm_circles){in[0], in[1], in[2]}, in[3], in[4], &moves);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    const hm_move_end end = hm_move_one(library->plan, library->mask, library->index, row[0],
                                        row[1], row[2], row[3], row[4], NULL);
    put_move_end(end, answers);
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    const hm_job *job = classic->job;
    struct vector from = {row[0], row[1]}, move = {row[3], row[4]};
    put_moved(classic_move(&classic->terrain, from, row[2], move, job->slides, job->reach),
              answers);
}

ROW_LOOPS(move, answer_single, answer_classic)

static void draw_slides(struct hostile *source)
{
    static const int32_t slides[] = {0, 0, 0, 1, 2, 4, 4, 4, 4, HM_MAX_SLIDES};
    source->scenario->job.slides = ONE_OF(source->random, slides);
}

/* Fits a circle to the gap between the two walls that face each other across its place, exactly or
 * a hair too wide. Half are then drawn back along the gap, to meet its mouth. */
static void fit_to_gap(struct hostile *source, struct shot *shot, struct vector *move)
{
    enum { WIDEST = 40 };
    struct random *random = source->random;
    bool level = one_in(random, 2);
    struct vector way = {level, !level}, across = {!level, level}, at = shot->at;
    double to_wall[2];
    for (int side = 0; side < 2; side++) {
        struct vector out = along((struct vector){0, 0}, across, side ? 1 : -1);
        to_wall[side] = classic_ray(&source->terrain, at.x, at.y, out.x, out.y, WIDEST);
    }
    double width = round(to_wall[0] + to_wall[1]), hair = any_scale(random, -22, -9);
    if (width == 0 || width >= WIDEST)
        return;
    shot->r = width / 2 + (one_in(random, 3) ? hair : 0);
    shot->at = along(at, across, (to_wall[1] - to_wall[0]) / 2 + either_way(random, hair));
    if (one_in(random, 2)) {
        *move = along((struct vector){0, 0}, way, spread(random, 60));
        shot->at = along(shot->at, *move, -random_between(random, 0, 0.5));
    }
}

static void draw_hostile(struct hostile *source, float *row)
{
    struct shot shot = hostile_body(source);
    struct vector move = hostile_displacement(source, &shot);
    if (one_in(source->random, 6))
        fit_to_gap(source, &shot, &move);
    else if (one_in(source->random, 6)) /* it has grown where it stands */
        shot.r += any_scale(source->random, -20, 3);
    put_circle(row, shot);
    row[3] = (float)move.x;
    row[4] = (float)move.y;
}

const struct kind move_kind = {
    .name = "move",
    .summary = "where a moving circle ends, sliding along walls",
    ROW_QUERY(move, run_library),
    INPUTS(POSITION("x", "y"), RADIUS("r"), DISPLACEMENT),
    ANSWERS(POSITION("x", "y"), NORMAL("nx", "ny")),
    .takes = TAKES_REACH | TAKES_SLIDES,
    .exact = {.judge = judge_move},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .hostile_case = draw_slides,
    .hostile_row = draw_hostile,
    .classic_cost = cost_of_push,
    .check_promises = check_ends_free,
    .sketch = sketch_journey,
};
