/* The library, except that `nearest` has the right distance and (0, 0) for its point. */
#include <string.h>

#include "engines/engine.h"

static hm_status prepare(const hm_job *job, void **state)
{
    return strcmp(job->kind, "nearest") ? HM_UNSUPPORTED : library_engine.prepare(job, state);
}

static hm_status run(void *state, hm_batch *batch)
{
    hm_status status = library_engine.run(state, batch);
    memset(batch->answer[1], 0, batch->count * sizeof(float));
    memset(batch->answer[2], 0, batch->count * sizeof(float));
    return status;
}

const hm_plugin *hm_plugin_entry(void)
{
    static hm_plugin plugin = {HM_PLUGIN_VERSION, "no-point", .prepare = prepare, .run = run};
    plugin.release = library_engine.release;
    return &plugin;
}
