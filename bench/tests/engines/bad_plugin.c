/* A plug-in whose `point` truncates where it should floor. BAD_PLUGIN in the environment makes it
 * break a rule of the interface as well. */
#include <hitmask_plugin.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static hm_status prepare(const hm_job *job, void **state)
{
    *state = (void *)job;
    return !strcmp(job->kind, "point") && job->method == HM_METHOD_EXACT ? HM_OK : HM_UNSUPPORTED;
}

static hm_status run(void *state, hm_batch *batch)
{
    const hm_job *job = state;
    uint8_t *hit = batch->answer[0];
    for (size_t i = 0; i < batch->count; i++) {
        double x = trunc((double)batch->input[0][i]), y = trunc((double)batch->input[1][i]);
        bool valid = fabs(x) <= HM_MAX_COORDINATE && fabs(y) <= HM_MAX_COORDINATE;
        bool inside = x >= 0 && y >= 0 && x < job->map.width && y < job->map.height;
        hit[i] = inside ? job->map.pixels[(int)y * job->map.width + (int)x] : valid && job->outside;
    }
    return HM_OK;
}

static bool breaks(const char *rule)
{
    const char *wanted = getenv("BAD_PLUGIN");
    return wanted && strcmp(wanted, rule) == 0;
}

const hm_plugin *hm_plugin_entry(void)
{
    static hm_plugin plugin;
    plugin.version = HM_PLUGIN_VERSION + breaks("newer") - breaks("older");
    plugin.name = breaks("name") ? "two\nlines" : breaks("taken") ? "plain" : "truncating";
    plugin.prepare = prepare;
    plugin.run = breaks("run") ? NULL : run;
    return breaks("null") ? NULL : &plugin;
}
