/* How many of a sprite's solid pixels lie on the map's. */
#include "workloads/queries/toolkit.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    return hm_overlap(library->plan, library->mask, library->sprite, batch->count, batch->input[0],
                      batch->input[1], batch->answer[0]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    answers[0] =
        hm_overlap_one(library->plan, library->mask, library->sprite, row[0], row[1], NULL);
}

static bool bounds_overlap(const struct classic *classic, int x, int y)
{
    struct pixel_box box = classic->sprite.solid;
    return !pixel_box_is_empty(box) &&
           box_touches(classic->terrain.solid, x + box.left, y + box.top, x + box.right + 1,
                       y + box.bottom + 1);
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    int x = (int)floorf(row[0]), y = (int)floorf(row[1]);
    answers[0] = classic->job->method == HM_METHOD_BOUNDS
                     ? bounds_overlap(classic, x, y)
                     : classic_overlap(&classic->terrain, &classic->sprite, x, y);
}

ROW_LOOPS(overlap, answer_single, answer_classic)

/* Half of the rows put the sprite's far side at the corner that they are aimed at. */
static void draw_hostile(struct hostile *source, float *row)
{
    hostile_by_roles(source, row);
    if (one_in(source->random, 2)) {
        row[0] -= (float)whole_between(source->random, 0, source->scenario->sprite.width);
        row[1] -= (float)whole_between(source->random, 0, source->scenario->sprite.height);
    }
}

static const char *judge_count(const struct claim *claim)
{
    return claim->answer[0] > claim->classic[0] ? "too many pixels" : "too few pixels";
}

const struct kind overlap_kind = {
    .name = "overlap",
    .summary = "how many pixels of a sprite lie on solid pixels",
    ROW_QUERY(overlap, run_library),
    INPUTS(POSITION("x", "y")),
    ANSWERS(COUNT("pixels")),
    .pixels_only = true,
    .exact = {.judge = judge_count},
    .other = {HM_METHOD_BOUNDS, .judge = judge_count},
    .needs = NEEDS_MAP | NEEDS_SPRITE,
    .hostile_row = draw_hostile,
};
