#include "engines/aid.h"

#include "engines/engine.h"

hm_status engine_rebuild_aid(const hm_plugin *engine, const hm_job *job, void **state)
{
    if (engine == &library_engine)
        return library_rebuild_aid(*state);
    if (engine == &classic_engine)
        return classic_rebuild_aid(*state);

    if (engine->release)
        engine->release(*state);
    *state = NULL;
    hm_status status = engine->prepare(job, state);
    if (status != HM_OK)
        *state = NULL;
    return status;
}

size_t engine_aid_memory(const hm_plugin *engine, const void *state)
{
    if (engine == &library_engine)
        return library_aid_memory(state);
    if (engine == &classic_engine)
        return classic_aid_memory(state);
    return engine->memory ? engine->memory(state) : 0;
}
