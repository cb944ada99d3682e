#include "lazy_index.h"

#include <math.h>

/* About how many nanoseconds a pixel of the index takes to build, without and with ray tables. */
#define BUILD_TIME 1.0
#define BUILD_TIME_WITH_RAYS 2.0

/* A repair visits about this many pixels on each side of an edit, and takes this many times as long
 * over each as a build does. */
#define REPAIR_MARGIN 64
#define REPAIR_SLOWNESS 2

static double all_pixels(const struct lazy_index *lazy)
{
    return (double)hm_mask_width(lazy->mask) * hm_mask_height(lazy->mask);
}

static bool has_tables(const struct lazy_index *lazy, bool rays)
{
    return lazy->index && (lazy->has_rays || !rays);
}

double lazy_index_time(const struct lazy_index *lazy, bool rays)
{
    const double all = all_pixels(lazy);
    const double pixels =
        has_tables(lazy, rays) ? fmin(all, REPAIR_SLOWNESS * lazy->stale_pixels) : all;
    return pixels * (rays || lazy->has_rays ? BUILD_TIME_WITH_RAYS : BUILD_TIME);
}

hm_status lazy_index_build(struct lazy_index *lazy, struct rwlock *lock, bool rays)
{
    const bool is_enough = has_tables(lazy, rays);
    if (is_enough && lazy_index_get(lazy))
        return HM_OK;
    rwlock_upgrade(lock);
    PyThreadState *thread = writer_release_gil();
    hm_status status;
    if (is_enough) {
        status = hm_index_update(lazy->index);
    } else {
        hm_index_options options = HM_INDEX_OPTIONS;
        options.backend = lazy->backend;
        options.rays = rays;
        hm_index_destroy(lazy->index);
        status = hm_index_create(lazy->mask, &options, &lazy->index);
        lazy->has_rays = rays && status == HM_OK;
    }
    writer_take_gil(thread);
    lazy->stale_pixels = lazy->lost = 0;
    if (rays)
        lazy->lost_on_rays = 0;
    return status;
}

enum index_need lazy_index_need(struct lazy_index *lazy, double saving, bool uses_rays)
{
    if (uses_rays && !lazy->has_rays) {
        lazy->lost_on_rays += saving;
        if (lazy->is_automatic && lazy->lost_on_rays >= lazy_index_time(lazy, true))
            return NEEDS_RAYS;
    } else if (!lazy_index_get(lazy) && (lazy->is_automatic || lazy->index)) {
        lazy->lost += saving;
        if (lazy->lost >= lazy_index_time(lazy, false))
            return NEEDS_INDEX;
    }
    return NEEDS_NOTHING;
}

void lazy_index_note_edit(struct lazy_index *lazy, double width, double height)
{
    lazy->stale_pixels += (width + 2 * REPAIR_MARGIN) * (height + 2 * REPAIR_MARGIN);
}
