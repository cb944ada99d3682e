/* What the plug-ins share that time a part of libhitmask which no kind of query reaches. */
#pragma once

#include <hitmask_plugin.h>
#include <stdlib.h>
#include <string.h>

struct probe {
    const hm_job *job;
    hm_mask *mask;
    hm_index *index;
    hm_plan *plan;
};

static inline bool job_is(const hm_job *job, const char *kind)
{
    return !strcmp(job->kind, kind) && job->method == HM_METHOD_EXACT;
}

static inline void probe_release(void *state)
{
    struct probe *probe = state;
    hm_plan_destroy(probe->plan);
    hm_index_destroy(probe->index);
    hm_mask_destroy(probe->mask);
    free(probe);
}

/* Makes the job's mask and plan, and an index if that is wanted. */
static inline hm_status probe_prepare(const hm_job *job, bool indexed, void **state)
{
    struct probe *probe = calloc(1, sizeof *probe);
    if (!probe)
        return HM_NO_MEMORY;
    probe->job = job;
    hm_plan_options options = HM_PLAN_OPTIONS;
    options.backend = job->backend;
    options.reach = job->reach;
    hm_status status = hm_plan_create(&options, &probe->plan);
    if (status == HM_OK)
        status = hm_mask_from_bytes(job->map.pixels, job->map.width, job->map.height,
                                    job->map.width, job->outside, &probe->mask);
    if (status == HM_OK && indexed)
        status = hm_index_create(probe->mask, NULL, &probe->index);
    if (status == HM_OK)
        *state = probe;
    else
        probe_release(probe);
    return status;
}
