/* A mask, and an index that is built and repaired lazily, by the ski-rental rule: queries go
 * without it until the time that they have lost would have paid for the work. That never costs much
 * more than twice the best choice, whether a program asks once, asks for ever, or edits between any
 * two queries. The unit of time is what a pixel of the index takes to build, about a nanosecond. */
#pragma once

#include <math.h>

#include "hitmask.h"

/* An index with ray tables takes up to this many times as long to build. */
#define SLOWNESS_WITH_RAYS 2

/* A repair visits about this many pixels on each side of an edit, and takes this many times as long
 * over each as a build does. */
#define REPAIR_MARGIN 64
#define REPAIR_SLOWNESS 2

struct scene {
    hm_mask *mask;
    hm_backend backend;
    bool is_automatic; /* the index is built without being asked for */

    hm_index *index; /* or NULL */
    bool has_rays;
    double stale_pixels;       /* about how many a repair would visit; 0 if it is up to date */
    double lost, lost_on_rays; /* the time that the index and its ray tables would have saved */
};

static inline double scene_area(const struct scene *scene)
{
    return (double)hm_mask_width(scene->mask) * hm_mask_height(scene->mask);
}

/* The index, or NULL unless it is up to date. */
static inline const hm_index *scene_current_index(const struct scene *scene)
{
    return scene->stale_pixels == 0 ? scene->index : NULL;
}

static inline bool scene_has_tables(const struct scene *scene, bool rays)
{
    return scene->index && (scene->has_rays || !rays);
}

/* About how long scene_update_index would take; 0 if it has nothing to do. */
static inline double scene_time_to_update(const struct scene *scene, bool rays)
{
    const double all = scene_area(scene);
    const double pixels =
        scene_has_tables(scene, rays) ? fmin(all, REPAIR_SLOWNESS * scene->stale_pixels) : all;
    return pixels * (rays || scene->has_rays ? SLOWNESS_WITH_RAYS : 1);
}

/* Builds or repairs the index now. */
static inline hm_status scene_update_index(struct scene *scene, bool rays)
{
    scene->stale_pixels = scene->lost = 0;
    if (rays)
        scene->lost_on_rays = 0;
    if (scene_has_tables(scene, rays))
        return hm_index_update(scene->index);
    hm_index_options options = HM_INDEX_OPTIONS;
    options.backend = scene->backend;
    options.rays = rays;
    hm_index_destroy(scene->index);
    const hm_status status = hm_index_create(scene->mask, &options, &scene->index);
    scene->has_rays = rays && status == HM_OK;
    return status;
}

enum index_need { NEEDS_NOTHING, NEEDS_INDEX, NEEDS_RAYS };

/* Counts a call that the index would make quicker by `saving`, and says what is due. */
static inline enum index_need scene_note_query(struct scene *scene, double saving, bool uses_rays)
{
    if (uses_rays && !scene->has_rays) {
        scene->lost_on_rays += saving;
        if (scene->is_automatic && scene->lost_on_rays >= scene_time_to_update(scene, true))
            return NEEDS_RAYS;
    } else if (!scene_current_index(scene) && (scene->is_automatic || scene->index)) {
        scene->lost += saving;
        if (scene->lost >= scene_time_to_update(scene, false))
            return NEEDS_INDEX;
    }
    return NEEDS_NOTHING;
}

/* Counts an edit within a box of this size, unless it has failed. Gives back the status. */
static inline hm_status scene_note_edit(struct scene *scene, hm_status status, double width,
                                        double height)
{
    if (status == HM_OK)
        scene->stale_pixels += (width + 2 * REPAIR_MARGIN) * (height + 2 * REPAIR_MARGIN);
    return status;
}
