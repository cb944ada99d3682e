/* What the JavaScript package adds to the library. JavaScript can pass only numbers and addresses,
 * so these files take plain values where the library takes structs. write-header.js reads the
 * signature of each function that is marked EXPORT. */
#pragma once

#include "hitmask.h"

#define EXPORT __attribute__((visibility("default")))

/* A mask, and an index that is built and repaired by the ski-rental rule: queries go without it
 * until the time that they have lost would have paid for the work. */
struct scene {
    hm_mask *mask;
    hm_index *index; /* or NULL */
    bool is_automatic, has_rays;
    double stale_pixels;       /* about how many a repair would visit; 0 if it is up to date */
    double lost, lost_on_rays; /* the time that the index and its ray tables would have saved */
};

/* The index, or NULL, for a call that it would make quicker by `saving`. The unit of time is what a
 * pixel of the index takes to build. */
EXPORT const hm_index *scene_index(struct scene *scene, double saving, bool uses_rays);

/* Call it after an edit within a box of this size. */
void scene_note_edit(struct scene *scene, double width, double height);
