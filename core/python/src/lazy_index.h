/* Builds and repairs a mask's index lazily, by the ski-rental rule: queries go without it until the
 * time that they have lost would have paid for the work. That never costs much more than twice the
 * best choice, whether a program asks once, asks for ever, or edits between any two queries.
 *
 * The caller holds the mask's lock in upgradable mode. */
#pragma once

#include "rwlock.h"

struct lazy_index {
    const hm_mask *mask;
    hm_backend backend;
    bool is_automatic;

    hm_index *index; /* or NULL */
    bool has_rays;
    double stale_pixels;       /* about how many a repair would visit; 0 if it is up to date */
    double lost, lost_on_rays; /* nanoseconds that the index and its ray tables would have saved */
};

/* The index, or NULL, for a call that it would make `saving` nanoseconds quicker. */
const hm_index *lazy_index_get(struct lazy_index *lazy, struct rwlock *lock, double saving,
                               bool uses_rays);

/* Builds or repairs it now. It raises nothing. */
hm_status lazy_index_build(struct lazy_index *lazy, struct rwlock *lock, bool rays);

/* Call it after an edit within a box of this size. It needs no GIL. */
void lazy_index_note_edit(struct lazy_index *lazy, double width, double height);
