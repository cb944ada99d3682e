/* A plug-in for circles that looks only at the centre's pixel. With COUNT_CALLS set, it says on
 * release how many batches it has answered. With EXIT_EARLY, it ends the process. */
#include <hitmask_plugin.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_uint calls;

static hm_status prepare(const hm_job *job, void **state)
{
    if (strcmp(job->kind, "circle") != 0 || job->method != HM_METHOD_EXACT)
        return HM_UNSUPPORTED;
    if (getenv("EXIT_EARLY"))
        exit(0);
    *state = (void *)&job->map;
    return HM_OK;
}

static hm_status run(void *state, hm_batch *batch)
{
    const hm_picture *map = state;
    uint8_t *hit = batch->answer[0];
    for (size_t k = 0; k < batch->count; k++) {
        float x = batch->input[0][k], y = batch->input[1][k];
        hit[k] = x >= 0 && y >= 0 && x < (float)map->width && y < (float)map->height &&
                 map->pixels[(int)y * map->width + (int)x];
    }
    calls++;
    return HM_OK;
}

static void release(void *state)
{
    (void)state;
    if (calls && getenv("COUNT_CALLS"))
        fprintf(stderr, "%u calls\n", calls);
}

static size_t memory(const void *state)
{
    (void)state;
    return 3 << 20;
}

static size_t index_memory(const void *state)
{
    return memory(state) / 3;
}

const hm_plugin *hm_plugin_entry(void)
{
    static const hm_plugin plugin = {
        HM_PLUGIN_VERSION,           "centre", prepare, run, release, .memory = memory,
        .index_memory = index_memory};
    return &plugin;
}
