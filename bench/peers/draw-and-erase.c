/* Times edits. It answers `circle`, and then draws and erases each circle that was free. That
 * changes the mask, so it is for one thread only. */
#include "probe.h"

static hm_status prepare(const hm_job *job, void **state)
{
    return job_is(job, "circle") ? probe_prepare(job, false, state) : HM_UNSUPPORTED;
}

static hm_status run(void *state, hm_batch *batch)
{
    const struct probe *probe = state;
    const float *x = batch->input[0], *y = batch->input[1], *r = batch->input[2];
    uint8_t *hit = batch->answer[0];
    const hm_status status = hm_circle(probe->plan, probe->mask, NULL, batch->count, x, y, r, hit);
    for (size_t i = 0; status == HM_OK && i < batch->count; i++) {
        if (!hit[i]) {
            hm_mask_fill_disc(probe->mask, x[i], y[i], r[i], HM_SOLID);
            hm_mask_fill_disc(probe->mask, x[i], y[i], r[i], HM_FREE);
        }
    }
    return status;
}

const hm_plugin *hm_plugin_entry(void)
{
    static const hm_plugin plugin = {HM_PLUGIN_VERSION, "draw-and-erase", prepare, run,
                                     .release = probe_release};
    return &plugin;
}
