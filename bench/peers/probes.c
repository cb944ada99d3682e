/* Two plug-ins that time a part of libhitmask which no kind of query reaches.
 *
 * batches-of-one calls it with one batch of one for each row, where `--queries 1` would time the
 * program's own call too. draw-and-erase answers `circle`, and then draws and erases each circle
 * that was free. That changes the mask, so it is for one thread only. */
#include "peer.h"

struct probe {
    const hm_job *job;
    hm_mask *mask;
    hm_index *index;
    hm_plan *plan;
};

static void release(void *state)
{
    struct probe *probe = state;
    hm_plan_destroy(probe->plan);
    hm_index_destroy(probe->index);
    hm_mask_destroy(probe->mask);
    free(probe);
}

static hm_status prepare(const hm_job *job, void **state)
{
    const bool from_point = is_exact(job, "distance") && !strcmp(job->shape, "point");
    if (!is_exact(job, "circle") && (DRAWS || !(from_point || is_exact(job, "ray"))))
        return HM_UNSUPPORTED;
    struct probe *probe = calloc(1, sizeof *probe);
    if (!probe)
        return HM_NO_MEMORY;
    probe->job = job;
    hm_plan_options options = HM_PLAN_OPTIONS;
    options.backend = job->backend;
    options.reach = job->reach;
    hm_status status = hm_plan_create(&options, &probe->plan);
    if (status == HM_OK)
        status = hm_mask_from_bytes(job->map.pixels, job->map.width, job->map.height,
                                    job->map.width, job->outside, &probe->mask);
    if (status == HM_OK && job->index && !DRAWS)
        status = hm_index_create(probe->mask, NULL, &probe->index);
    if (status == HM_OK)
        *state = probe;
    else
        release(probe);
    return status;
}

static hm_status ask_one_by_one(void *state, hm_batch *batch)
{
    const struct probe *probe = state;
    const hm_plan *plan = probe->plan;
    const hm_mask *mask = probe->mask;
    const hm_index *index = probe->index;
    const float *x = batch->input[0], *y = batch->input[1], *r = batch->input[2];
    const float *dx = batch->input[2], *dy = batch->input[3];
    uint8_t *hit = batch->answer[0];
    float *distance = batch->answer[0];
    const size_t count = batch->count;
    if (is_exact(probe->job, "circle"))
        for (size_t i = 0; i < count; i++)
            hm_circle(plan, mask, index, 1, x + i, y + i, r + i, hit + i);
    else if (is_exact(probe->job, "distance"))
        for (size_t i = 0; i < count; i++)
            hm_distance(plan, mask, index, 1, x + i, y + i, NULL, distance + i);
    else
        for (size_t i = 0; i < count; i++)
            hm_ray(plan, mask, index, 1, x + i, y + i, dx + i, dy + i, distance + i);
    return HM_OK;
}

static hm_status draw_and_erase(void *state, hm_batch *batch)
{
    const struct probe *probe = state;
    const float *x = batch->input[0], *y = batch->input[1], *r = batch->input[2];
    uint8_t *hit = batch->answer[0];
    const hm_status status = hm_circle(probe->plan, probe->mask, NULL, batch->count, x, y, r, hit);
    for (size_t i = 0; status == HM_OK && i < batch->count; i++) {
        if (!hit[i]) {
            hm_mask_fill_disc(probe->mask, x[i], y[i], r[i], HM_SOLID);
            hm_mask_fill_disc(probe->mask, x[i], y[i], r[i], HM_FREE);
        }
    }
    return status;
}

static hm_plugin peer = {
    .prepare = prepare, .run = DRAWS ? draw_and_erase : ask_one_by_one, .release = release};
