/* The game's circle test, as a plug-in. */
#include <hitmask_plugin.h>
#include <string.h>

#include "src/collide.h"

static hm_status prepare(const hm_job *job, void **state)
{
    *state = (void *)&job->map;
    return !strcmp(job->kind, "circle") && job->method == HM_METHOD_EXACT ? HM_OK : HM_UNSUPPORTED;
}

static hm_status run(void *state, hm_batch *batch)
{
    const hm_picture *map = state;
    struct level level = {map->width, map->height, map->pixels};
    const float *x = batch->input[0], *y = batch->input[1], *r = batch->input[2];
    uint8_t *hit = batch->answer[0];
    for (size_t k = 0; k < batch->count; k++)
        hit[k] = (uint8_t)circle_hits_wall(&level, x[k], y[k], r[k]);
    return HM_OK;
}

const hm_plugin *hm_plugin_entry(void)
{
    static const hm_plugin plugin = {HM_PLUGIN_VERSION, "game", .prepare = prepare, .run = run};
    return &plugin;
}
