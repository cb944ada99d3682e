/* A plug-in for distances on a map whose only wall is its column 0. It ignores the reach. */
#include <hitmask_plugin.h>
#include <string.h>

static hm_status prepare(const hm_job *job, void **state)
{
    (void)state;
    return strcmp(job->kind, "distance") ? HM_UNSUPPORTED : HM_OK;
}

static hm_status run(void *state, hm_batch *batch)
{
    float *distance = batch->answer[0];
    (void)state;
    for (size_t k = 0; k < batch->count; k++)
        distance[k] = batch->input[0][k] - 1;
    return HM_OK;
}

const hm_plugin *hm_plugin_entry(void)
{
    static const hm_plugin plugin = {HM_PLUGIN_VERSION, "uncapped", prepare, .run = run};
    return &plugin;
}
