/* A free place for a circle that may have sunk into a wall. */
#include "workloads/queries/bodies.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_push(library->plan, library->mask, library->index, batch->count, in[0], in[1], in[2],
                   batch->answer[0], batch->answer[1]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    const hm_vector place =
        hm_push_one(library->plan, library->mask, library->index, row[0], row[1], row[2], NULL);
    answers[0] = place.x;
    answers[1] = place.y;
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    struct vector end = classic_push(&classic->terrain, (struct vector){row[0], row[1]}, row[2],
                                     classic->job->reach);
    answers[0] = end.x;
    answers[1] = end.y;
}

ROW_LOOPS(push, answer_single, answer_classic)

static void draw_hostile(struct hostile *source, float *row)
{
    struct shot shot = hostile_body(source);
    if (!one_in(source->random, 2))
        shot.r += whole_between(source->random, 1, 12) / 4.0;
    put_circle(row, shot);
}

static const char *judge(const struct claim *claim)
{
    struct vector from = claim_origin(claim), end = claim_end(claim);
    double r = claim->row[2], reach = lesser(claim->job->reach, HM_MAX_REACH),
           gone = distance_between(from, end);
    if (isnan(end.x) != isnan(end.y))
        return "only one of x and y is NaN";
    double slack = claim_epsilon(claim, r, lesser(gone, reach));
    struct vector sure = sure_push(claim, slack);
    if (sure.x == from.x && sure.y == from.y && gone != 0)
        return "a free circle must stay";
    if (isnan(gone))
        return !isnan(sure.x) || has_nearer_corner(claim, reach, slack)
                   ? "there is a free place within the reach"
                   : NULL;
    if (gone > reach + 2 * slack)
        return "the circle went beyond the reach";
    if (!circle_may_be(false, claim->terrain, end, r, slack))
        return "the circle ends in a wall";
    if (!isnan(sure.x))
        return gone <= distance_between(from, sure) + 8 * slack
                   ? NULL
                   : "straight out of the nearest wall is nearer";
    return has_nearer_corner(claim, gone, slack) ? "a nearer pixel corner has room" : NULL;
}

const struct kind push_kind = {
    .name = "push",
    .summary = "a free place for a circle that has sunk into a wall",
    ROW_QUERY(push, run_library),
    INPUTS(POSITION("x", "y"), RADIUS("r")),
    ANSWERS(POSITION("x", "y")),
    .takes = TAKES_REACH,
    .always_capped = true,
    .exact = {.judge = judge},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .hostile_row = draw_hostile,
    .classic_cost = cost_of_push,
    .check_promises = check_ends_free,
    .sketch = sketch_journey,
};
