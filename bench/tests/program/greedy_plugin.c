/* A plug-in for agents on an open map, who step straight toward their goals and heed nobody. It
 * takes only jobs of the kind that KIND names, and checks nothing else. */
#include <hitmask_plugin.h>
#include <stdlib.h>
#include <string.h>

static hm_status prepare(const hm_job *job, void **state)
{
    const char *kind = getenv("KIND");
    (void)state;
    return kind && !strcmp(job->kind, kind) ? HM_OK : HM_UNSUPPORTED;
}

static hm_status run(void *state, hm_batch *batch)
{
    int32_t *x = batch->answer[0], *y = batch->answer[1];
    (void)state;
    for (size_t k = 0; batch->goal_x && k < batch->count; k++) {
        if (x[k] != batch->goal_x[k])
            x[k] += x[k] < batch->goal_x[k] ? 1 : -1;
        else if (y[k] != batch->goal_y[k])
            y[k] += y[k] < batch->goal_y[k] ? 1 : -1;
    }
    return HM_OK;
}

const hm_plugin *hm_plugin_entry(void)
{
    static const hm_plugin plugin = {HM_PLUGIN_VERSION, "greedy", prepare, .run = run};
    return &plugin;
}
