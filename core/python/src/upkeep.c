#include "upkeep.h"

#include <math.h>

/* About how many nanoseconds a pixel of the index takes to build, without and with ray tables. */
#define BUILD_TIME 1.0
#define BUILD_TIME_WITH_RAYS 5.0

/* A repair visits about this many pixels on each side of an edit, each for longer than a build. */
#define REPAIR_MARGIN 64
#define REPAIR_SLOWNESS 2

static double all_pixels(const struct upkeep *upkeep)
{
    return (double)hm_mask_width(upkeep->mask) * hm_mask_height(upkeep->mask);
}

static bool is_current(const struct upkeep *upkeep)
{
    return upkeep->index && upkeep->stale_pixels == 0;
}

static double time_to_catch_up(const struct upkeep *upkeep)
{
    const double all = all_pixels(upkeep);
    const double pixels = upkeep->index ? fmin(all, REPAIR_SLOWNESS * upkeep->stale_pixels) : all;
    return pixels * (upkeep->has_rays ? BUILD_TIME_WITH_RAYS : BUILD_TIME);
}

hm_status upkeep_prepare(struct upkeep *upkeep, struct gate *gate, bool rays)
{
    const bool is_enough = upkeep->index && (upkeep->has_rays || !rays);
    if (is_enough && is_current(upkeep))
        return HM_OK;
    gate_drain(gate);
    PyThreadState *thread = writer_release_gil();
    hm_status status;
    if (is_enough) {
        status = hm_index_update(upkeep->index);
    } else {
        hm_index_options options = HM_INDEX_OPTIONS;
        options.backend = upkeep->backend;
        options.rays = rays;
        hm_index_destroy(upkeep->index);
        status = hm_index_create(upkeep->mask, &options, &upkeep->index);
        upkeep->has_rays = rays && status == HM_OK;
    }
    writer_take_gil(thread);
    upkeep->stale_pixels = upkeep->lost = 0;
    if (rays)
        upkeep->lost_on_rays = 0;
    return status;
}

/* If there is no memory for the index, queries go on without it. */
const hm_index *upkeep_index(struct upkeep *upkeep, struct gate *gate, double saving,
                             bool uses_rays)
{
    if (uses_rays && !upkeep->has_rays) {
        upkeep->lost_on_rays += saving;
        if (upkeep->is_automatic &&
            upkeep->lost_on_rays >= all_pixels(upkeep) * BUILD_TIME_WITH_RAYS)
            upkeep_prepare(upkeep, gate, true);
    } else if (!is_current(upkeep) && (upkeep->is_automatic || upkeep->index)) {
        upkeep->lost += saving;
        if (saving > 0 && upkeep->lost >= time_to_catch_up(upkeep))
            upkeep_prepare(upkeep, gate, false);
    }
    return is_current(upkeep) ? upkeep->index : NULL;
}

void upkeep_note_edit(struct upkeep *upkeep, double width, double height)
{
    upkeep->stale_pixels += (width + 2 * REPAIR_MARGIN) * (height + 2 * REPAIR_MARGIN);
}
