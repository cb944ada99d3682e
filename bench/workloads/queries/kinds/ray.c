/* How far a ray goes before it meets a wall: pixel by pixel, or in steps. */
#include "workloads/queries/toolkit.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_ray(library->plan, library->mask, library->index, batch->count, in[0], in[1], in[2],
                  in[3], batch->answer[0]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    answers[0] = hm_ray_one(library->plan, library->mask, library->index, row[0], row[1], row[2],
                            row[3], NULL);
}

/* A batch of one row goes to the function for one. */
static hm_status find_faces(struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    const size_t count = batch->count;
    float *distance = batch->answer[0];
    hm_status status;
    if (count == 1) {
        *distance = hm_ray_hit_one(library->plan, library->mask, library->index, *in[0], *in[1],
                                   *in[2], *in[3], &status)
                        .distance;
        return status;
    }
    int32_t *pixels = library_scratch(library, count * (2 * sizeof(int32_t) + 2 * sizeof(float)));
    if (!pixels)
        return HM_NO_MEMORY;
    float *normals = (float *)(pixels + 2 * count);
    return hm_ray_hit(library->plan, library->mask, library->index, count, in[0], in[1], in[2],
                      in[3],
                      &(hm_ray_hits){distance, pixels, pixels + count, normals, normals + count});
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    const struct terrain *terrain = &classic->terrain;
    answers[0] = classic->job->method == HM_METHOD_MARCH
                     ? classic_march_along(terrain, &classic->march, row[0], row[1],
                                           unit_vector(row[2], row[3]), 0, 0)
                     : classic_ray(terrain, row[0], row[1], row[2], row[3], classic->job->reach);
}

ROW_LOOPS(ray, answer_single, answer_classic)

static void answer_plain(struct plain *plain, const float *row, double *answers)
{
    answers[0] = plain_march_along(plain, row[0], row[1], plain_unit(row[2], row[3]), plain->reach);
}

PLAIN_LOOP(ray, answer_plain)

static const char *judge_ray(const struct claim *claim)
{
    const float *way = claim->row + 2;
    double answer = claim->answer[0], slack = 2 * claim_epsilon(claim, 0, claim_distance(claim));
    if (on_lattice(claim->row, 2) && (is_axis(way) || fabsf(way[0]) == fabsf(way[1])))
        return fabs(answer - claim->classic[0]) <= slack ? NULL : WRONG_TIE;
    return judge_ray_path(claim);
}

const struct kind ray_kind = {
    .name = "ray",
    .summary = "how far a ray goes before it meets a wall",
    ROW_QUERY(ray, run_library),
    INPUTS(POSITION("x", "y"), DIRECTION),
    ANSWERS(DISTANCE),
    .takes = TAKES_REACH,
    .exact = {.judge = judge_ray},
    .other = {HM_METHOD_MARCH, TAKES_STEP, judge_steps},
    .needs = NEEDS_MAP | NEEDS_INDEX | NEEDS_RAY_INDEX,
    .faces = find_faces,
    .plain = ray_plain,
    .classic_cost = cost_of_walk,
    .tunnels = passes_first_wall,
    .sketch = sketch_along,
};
