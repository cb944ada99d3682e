/* Where a circle ends when it moves, sliding along the walls that it meets. */
#include "kinds/common/bodies.h"

const char *judge_move(const struct claim *claim);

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
    answers[0] = end.x;
    answers[1] = end.y;
    answers[2] = end.nx;
    answers[3] = end.ny;
}

SINGLES_LOOP(move, answer_single)

static struct moved move_row(const struct terrain *terrain, const hm_job *job, const float *row)
{
    return classic_move(terrain, (struct vector){row[0], row[1]}, row[2],
                        (struct vector){row[3], row[4]}, job->slides, job->reach);
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    put_moved(move_row(&classic->terrain, classic->job, row), answers);
}

CLASSIC_LOOP(move, answer_classic)

static bool draw_slides(struct hostile *source)
{
    static const int32_t slides[] = {0, 0, 0, 1, 2, 4, 4, 4, 4, HM_MAX_SLIDES};
    source->scenario->job.slides = ONE_OF(source->random, slides);
    return true;
}

static void draw_hostile(struct hostile *source, float *row)
{
    struct shot shot = hostile_body(source);
    struct vector move = hostile_displacement(source, &shot);
    double values[] = {shot.at.x, shot.at.y, shot.r, move.x, move.y};
    for (size_t c = 0; c < COUNT_OF(values); c++)
        row[c] = (float)values[c];
}

static void draw_worst(const struct worst_query *query, struct sketch *sketch)
{
    const float *row = query->row;
    struct vector start = {row[0], row[1]}, end = move_row(query->terrain, query->job, row).end;
    sketch_add(sketch, STROKE_CIRCLE, start, start, row[2]);
    sketch_add(sketch, STROKE_CIRCLE, end, end, row[2]);
    sketch_add(sketch, STROKE_LINE, start, along(start, (struct vector){row[3], row[4]}, 1), 0);
    sketch_journey(query, start, end, row[2], sketch);
}

const struct kind move_kind = {
    .name = "move",
    .summary = "where a moving circle ends, sliding along walls",
    INPUTS(POSITION("x", "y"), RADIUS("r"), DISPLACEMENT),
    ANSWERS(POSITION("x", "y"), NORMAL("nx", "ny")),
    .settings = WITH(SETTING_REACH) | WITH(SETTING_SLIDES),
    .exact = {.judge = judge_move},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .library = run_library,
    .singles = move_singles,
    .classic = move_classic,
    .generate = generate_by_roles,
    .hostile_case = draw_slides,
    .hostile_row = draw_hostile,
    .classic_cost = cost_of_push,
    .checks = &circles_end_free,
    .sketch = draw_worst,
};
