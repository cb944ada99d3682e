/* The library with one batch of one for each row. `--queries 1` would time the program's own call
 * too. */
#include "probe.h"

static hm_status prepare(const hm_job *job, void **state)
{
    const bool from_point = job_is(job, "distance") && !strcmp(job->shape, "point");
    return from_point || job_is(job, "circle") || job_is(job, "ray")
               ? probe_prepare(job, job->index, state)
               : HM_UNSUPPORTED;
}

static hm_status run(void *state, hm_batch *batch)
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
    if (job_is(probe->job, "circle"))
        for (size_t i = 0; i < count; i++)
            hm_circle(plan, mask, index, 1, x + i, y + i, r + i, hit + i);
    else if (job_is(probe->job, "distance"))
        for (size_t i = 0; i < count; i++)
            hm_distance(plan, mask, index, 1, x + i, y + i, NULL, distance + i);
    else
        for (size_t i = 0; i < count; i++)
            hm_ray(plan, mask, index, 1, x + i, y + i, dx + i, dy + i, distance + i);
    return HM_OK;
}

const hm_plugin *hm_plugin_entry(void)
{
    static const hm_plugin plugin = {HM_PLUGIN_VERSION, "batches-of-one", prepare, run,
                                     .release = probe_release};
    return &plugin;
}
