/* The library as a plug-in. It answers each batch twice in the kind that the variable TWICE names.
 * With NO_POINT, `nearest` has the right distance and (0, 0) for its point. */
#include <stdlib.h>
#include <string.h>

#include "engines/engine.h"

static const char *kind; /* a worker has one case at a time */

static hm_status prepare(const hm_job *job, void **state)
{
    kind = job->kind;
    return library_engine.prepare(job, state);
}

static hm_status run(void *state, hm_batch *batch)
{
    const char *twice = getenv("TWICE");
    if (twice && !strcmp(twice, kind))
        library_engine.run(state, batch);
    hm_status status = library_engine.run(state, batch);
#ifdef NO_POINT
    for (int k = 1; k <= 2 && !strcmp(kind, "nearest"); k++)
        memset(batch->answer[k], 0, batch->count * sizeof(float));
#endif
    return status;
}

const hm_plugin *hm_plugin_entry(void)
{
    static hm_plugin plugin = {HM_PLUGIN_VERSION, "wrapped", .prepare = prepare, .run = run};
    plugin.release = library_engine.release;
    return &plugin;
}
