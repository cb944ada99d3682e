/* Distance by look-up in hm_distance_field's signed field, which `--phase build` makes again. A
 * query reads its pixel's centre, so it is within 0.71 pixels on the map. */
#include <math.h>

#include "probe.h"

static hm_status make_field(void *state)
{
    struct probe *probe = state;
    const hm_picture map = probe->job->map;
    const size_t row_bytes = (size_t)map.width * sizeof(float);
    if (!probe->field)
        probe->field = malloc(row_bytes * (size_t)map.height);
    hm_field_options options = HM_FIELD_OPTIONS;
    options.backend = probe->job->backend;
    options.is_signed = 1;
    return probe->field
               ? hm_distance_field(probe->mask, &options, probe->field, (ptrdiff_t)row_bytes)
               : HM_NO_MEMORY;
}

static hm_status prepare(const hm_job *job, void **state)
{
    return job_is(job, "distance") && !strcmp(job->shape, "point")
               ? probe_prepare(job, make_field, state)
               : HM_UNSUPPORTED;
}

static hm_status run(void *state, hm_batch *batch)
{
    const struct probe *probe = state;
    const hm_job *job = probe->job;
    float *distance = batch->answer[0];
    for (size_t i = 0; i < batch->count; i++) {
        const int x = (int)fminf(fmaxf(batch->input[0][i], 0), (float)(job->map.width - 1));
        const int y = (int)fminf(fmaxf(batch->input[1][i], 0), (float)(job->map.height - 1));
        distance[i] = fminf(fmaxf(probe->field[y * job->map.width + x], 0), job->reach);
    }
    return HM_OK;
}

const hm_plugin *hm_plugin_entry(void)
{
    static const hm_plugin plugin = {
        HM_PLUGIN_VERSION, "field", prepare, run, .release = probe_release, .rebuild = make_field};
    return &plugin;
}
