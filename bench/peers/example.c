/* A whole plug-in: the exact `point` query. */
#include <hitmask_plugin.h>
#include <math.h>
#include <string.h>

static hm_status prepare(const hm_job *job, void **state)
{
    *state = (void *)job; /* it stays valid, and is all the state that we need */
    return !strcmp(job->kind, "point") && job->method == HM_METHOD_EXACT ? HM_OK : HM_UNSUPPORTED;
}

static hm_status run(void *state, hm_batch *batch)
{
    const hm_job *job = state;
    uint8_t *hit = batch->answer[0];
    for (size_t i = 0; i < batch->count; i++) {
        double x = batch->input[0][i], y = batch->input[1][i];
        if (x >= 0 && y >= 0 && x < job->map.width && y < job->map.height)
            hit[i] = job->map.pixels[(int)y * job->map.width + (int)x];
        else /* beyond the edge, or an invalid row, which never hits */
            hit[i] = job->outside && fabs(x) <= HM_MAX_COORDINATE && fabs(y) <= HM_MAX_COORDINATE;
    }
    return HM_OK;
}

const hm_plugin *hm_plugin_entry(void)
{
    static const hm_plugin plugin = {HM_PLUGIN_VERSION, "example", .prepare = prepare, .run = run};
    return &plugin;
}
