/* How far a circle can move before it meets a wall: exactly, or by testing it at each substep. */
#include "workloads/queries/bodies.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_cast(library->plan, library->mask, library->index, batch->count, in[0], in[1], in[2],
                   in[3], in[4], batch->answer[0]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    answers[0] = hm_cast_one(library->plan, library->mask, library->index, row[0], row[1], row[2],
                             row[3], row[4], NULL);
}

static double classic_substeps(const struct classic *classic, const float *row)
{
    struct vector from = {row[0], row[1]}, way = unit_vector(row[3], row[4]);
    double step = classic->job->step, reach = classic->job->reach;
    for (int k = 0; k * step < reach; k++) {
        struct vector at = along(from, way, k * step);
        if (classic_circle(&classic->terrain, at.x, at.y, row[2]))
            return k * step;
    }
    return reach;
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    answers[0] = classic->job->method == HM_METHOD_SUBSTEP
                     ? classic_substeps(classic, row)
                     : classic_cast(&classic->terrain, row[0], row[1], row[2], row[3], row[4],
                                    classic->job->reach);
}

ROW_LOOPS(cast, answer_single, answer_classic)

/* Reads, in each row of the map, only the run of pixels that the circle overlaps. */
static bool plain_circle(struct plain *plain, float x, float y, float r)
{
    float width = (float)plain->width, height = (float)plain->height;
    if (plain_point(plain, x, y) ||
        (plain->outside && (x < r || y < r || x + r > width || y + r > height)))
        return true;
    for (int j = y > r ? (int)(y - r) : 0; j < plain->height && (float)j < y + r; j++) {
        float above = (float)j - y, below = y - (float)(j + 1);
        float dy = above > 0 ? above : below > 0 ? below : 0;
        if (dy >= r)
            continue;
        float half = sqrtf((r - dy) * (r + dy)), right = x + half < width ? x + half : width;
        int end = (int)right + ((float)(int)right < right);
        for (int i = x > half ? (int)(x - half) : 0; i < end; i++)
            if (plain_pixel(plain, i, j))
                return true;
    }
    return false;
}

static void answer_plain(struct plain *plain, const float *row, double *answers)
{
    struct plain_direction way = plain_unit(row[3], row[4]);
    float d;
    for (int k = 0; (d = (float)k * plain->step) < plain->reach; k++)
        if (plain_circle(plain, row[0] + d * way.x, row[1] + d * way.y, row[2]))
            break;
    answers[0] = fminf(d, plain->reach);
}

PLAIN_LOOP(cast, answer_plain)

/* Each substep may read all the pixels under the circle, so there are fewer rows, and huge circles
 * only where there are few steps. */
static void afford_substeps(struct hostile *source)
{
    const hm_job *job = &source->scenario->job;
    if (job->method == HM_METHOD_SUBSTEP)
        hostile_afford(source, 100 * job->reach / job->step);
}

static void draw_hostile(struct hostile *source, float *row)
{
    const hm_job *job = &source->scenario->job;
    do
        hostile_by_roles(source, row);
    while (job->method == HM_METHOD_SUBSTEP && row[2] > 70 && job->reach > 16 * job->step);
}

static const char *judge_substeps(const struct claim *claim)
{
    const char *fault = judge_steps(claim);
    bool exact = on_lattice(claim->row, 3) && is_axis(claim->row + 3) &&
                 on_lattice(&claim->job->step, 1) &&
                 lesser(claim->answer[0], claim->classic[0]) <= LATTICE_LIMIT;
    return fault || !exact || fabs(claim->answer[0] - claim->classic[0]) < 0.125 ? fault
                                                                                 : WRONG_TIE;
}

static const char *judge_cast(const struct claim *claim)
{
    const struct terrain *terrain = claim->terrain;
    const float *way = claim->row + 3;
    struct vector at = claim_origin(claim), direction = unit_vector(way[0], way[1]);
    double answer = claim->answer[0], gone = claim_distance(claim), r = claim->row[2];
    double slack = claim_epsilon(claim, r, gone);
    if (on_lattice(claim->row, 3) && is_axis(way)) {
        /* Here the shallowest contact has a sine of sqrt(1 / 4r), which stretches the clearance. */
        double stretched = 2 * claim_epsilon(claim, r, claim->classic[0]) * (1 + 2 * sqrt(r));
        if (fabs(answer - claim->classic[0]) >= stretched)
            return answer < claim->classic[0] ? "the circle stuck where it can slide or move away"
                                              : "the circle went into a wall";
    }
    double clear = gone - slack;
    if (clear > 0 && (r > 2 * slack ? classic_contact(terrain, at.x, at.y, r - 2 * slack, way[0],
                                                      way[1], clear) < clear
                                    : !path_is_open(terrain, at, direction, gone, 2 * slack)))
        return "the circle went into a wall";
    /* One epsilon of clearance, and one each for the position, the radius and the answer. */
    if (answer < claim->job->reach - slack &&
        !wall_within(terrain, along(at, direction, answer), r + 4 * slack))
        return "the circle stopped short of any wall";
    return NULL;
}

static void draw_worst(const struct claim *claim, struct sketch *sketch)
{
    sketch_along(claim, sketch);
    double step = claim->job->step, r = claim->row[2];
    if (claim->job->method != HM_METHOD_SUBSTEP)
        return;
    /* The circles that were tested on either side of the wall, and the one that meets it. */
    struct vector from = claim_origin(claim), way = claim_direction(claim), wall;
    struct vector contact = along(from, way, fmin(claim->classic[0], claim->job->reach));
    double before = floor(claim->classic[0] / step) * step;
    for (int k = 0; k < 2; k++)
        sketch_add(sketch, STROKE_CIRCLE, along(from, way, before + k * step), from, r);
    sketch_frame(sketch, along(from, way, before + step / 2), 1.15 * r + 0.75 * step + 2);
    classic_nearest(claim->terrain, contact.x, contact.y, r + 1, &wall);
    for (size_t k = 0; k < sketch->count && !isnan(wall.x); k++)
        if (sketch->items[k].type == STROKE_TRUTH)
            sketch->items[k] = (struct stroke){STROKE_TRUTH, contact, wall, 0};
    if (claim->answer[0] > claim->classic[0] + step)
        sketch->caption =
            textf("A circle of radius %s meets a wall after %s, but is clear of it "
                  "at the substeps before and after. It answers %s.",
                  length_words(sketch->row, r), length_words(sketch->row, claim->classic[0]),
                  length_words(sketch->row, claim->answer[0]));
}

const struct kind cast_kind = {
    .name = "cast",
    .summary = "how far a circle can move before it meets a wall",
    ROW_QUERY(cast, run_library),
    INPUTS(POSITION("x", "y"), RADIUS("r"), DIRECTION),
    ANSWERS(DISTANCE),
    .fit_to_world = frame_shorten_cast,
    .takes = TAKES_REACH,
    .exact = {.judge = judge_cast},
    .other = {HM_METHOD_SUBSTEP, TAKES_STEP, judge_substeps},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .plain = cast_plain,
    .hostile_case = afford_substeps,
    .hostile_row = draw_hostile,
    .classic_cost = cost_of_walk,
    .check_promises = check_landings,
    .tunnels = passes_first_wall,
    .sketch = draw_worst,
};
