/* What the peers in C share. Each defines `peer` with its calls, and the build gives its name. */
#pragma once

#include <hitmask_plugin.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static hm_plugin peer;

const hm_plugin *hm_plugin_entry(void)
{
    peer.version = HM_PLUGIN_VERSION;
    peer.name = PLUGIN_NAME;
    return &peer;
}

static inline bool is_exact(const hm_job *job, const char *kind)
{
    return !strcmp(job->kind, kind) && job->method == HM_METHOD_EXACT;
}

/* Whether a number may be in a valid row. */
static inline bool is_in_range(float number)
{
    return fabsf(number) <= HM_MAX_COORDINATE;
}
