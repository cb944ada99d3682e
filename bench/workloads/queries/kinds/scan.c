/* A fan of rays from one pose, as a lidar casts them. */
#include "workloads/queries/toolkit.h"

static size_t count_beams(const hm_job *job)
{
    return (size_t)job->beams;
}

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_scan(library->plan, library->mask, library->index, count_beams(library->job),
                   library->beam_angles, batch->count, in[0], in[1], in[2], batch->answer[0]);
}

static void answer_classic(const struct classic *classic, const float *row, float *distances)
{
    const struct terrain *terrain = &classic->terrain;
    const hm_job *job = classic->job;
    for (int k = 0; k < job->beams; k++) {
        struct vector way = vector_at(row[2] + beam_angle(job, k));
        distances[k] =
            (float)(job->method == HM_METHOD_MARCH
                        ? classic_march_along(terrain, &classic->march, row[0], row[1], way, 0, 0)
                        : classic_ray(terrain, row[0], row[1], way.x, way.y, job->reach));
    }
}

CLASSIC_LOOP(scan, answer_classic)

/* One sine and cosine turn the whole table of beams. */
static void answer_plain(struct plain *plain, const float *row, float *distances)
{
    float cosine = cosf(row[2]), sine = sinf(row[2]);
    for (int k = 0; k < plain->samples; k++) {
        struct plain_direction beam = plain->directions[k], way = {beam.x * cosine - beam.y * sine,
                                                                   beam.x * sine + beam.y * cosine};
        distances[k] = plain_march_along(plain, row[0], row[1], way, plain->reach);
    }
}

PLAIN_LOOP(scan, answer_plain)

/* Counts of beams lie around the widths of vectors, so that a pose's last vector is of every
 * length. */
static void draw_fan(struct hostile *source)
{
    static const int32_t beams[] = {1, 1, 2, 3, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33, 61};
    static const double fovs[] = {0, 0x1p-20, 1, M_PI / 2, M_PI, 3 * M_PI / 2, 2 * M_PI};
    struct random *random = source->random;
    hm_job *job = &source->scenario->job;
    job->beams = ONE_OF(random, beams);
    if (one_in(random, 32))
        job->beams = one_in(random, 4) ? HM_MAX_BEAMS : whole_between(random, 250, 1100);
    job->fov =
        (float)(one_in(random, 3) ? random_between(random, 0, 2 * M_PI) : ONE_OF(random, fovs));
    if (!isinf(job->reach))
        job->reach = fminf(job->reach,
                           (float)(SCENARIO_WORK / 16) * fminf(job->step, 1) / (float)job->beams);
    hostile_afford(source, job->beams * (2000 + cost_of_walk(job) / fminf(job->step, 1)));
}

/* One of the beams is aimed as a hostile ray is. */
static void draw_hostile(struct hostile *source, float *row)
{
    const hm_job *job = &source->scenario->job;
    struct shot shot = hostile_shot(source, false);
    put_circle(row, shot);
    row[2] = (float)hostile_angle(
        source, &shot, beam_angle(job, whole_between(source->random, 0, job->beams - 1)));
}

static const char *judge(const struct claim *claim)
{
    double answer = claim->answer[0], slack = claim_epsilon(claim, 0, claim_distance(claim)),
           turn = rounding_turn(claim->row[2]);
    if (fabs(answer - claim->classic[0]) <= slack)
        return NULL;
    /* After very many turns, a beam may look almost anywhere. */
    if (turn * claim_distance(claim) > 8) {
        bool near_wall = answer >= claim->job->reach - slack ||
                         wall_within(claim->terrain, claim_origin(claim), answer + 2 * slack);
        return near_wall ? NULL : "there is no wall that near";
    }
    return claim->job->method == HM_METHOD_MARCH ? judge_steps(claim) : judge_ray_path(claim);
}

static void draw_worst(const struct claim *claim, struct sketch *sketch)
{
    sketch_along(claim, sketch);
    sketch->caption = textf("This is the beam d%zu. %s", claim->part, sketch->caption);
}

const struct kind scan_kind = {
    .name = "scan",
    .summary = "how far each beam of a lidar goes from a pose",
    .workload = &queries_workload,
    INPUTS(POSITION("x", "y"), ANGLE),
    ANSWERS({"d", COLUMN_DISTANCE, TYPE_FLOAT}),
    .width = count_beams,
    .takes = TAKES_REACH,
    .exact = {.judge = judge},
    .other = {HM_METHOD_MARCH, TAKES_STEP, judge},
    .needs = NEEDS_MAP | NEEDS_INDEX | NEEDS_RAY_INDEX,
    .library = run_library,
    .classic = scan_classic,
    .plain = scan_plain,
    .hostile_case = draw_fan,
    .hostile_row = draw_hostile,
    .tunnels = passes_first_wall,
    .sketch = draw_worst,
};
