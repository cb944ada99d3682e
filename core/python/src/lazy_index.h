/* Builds and repairs a mask's index lazily, by the ski-rental rule: queries go without it until the
 * time that they have lost would have paid for the work. That never costs much more than twice the
 * best choice, whether a program asks once, asks for ever, or edits between any two queries.
 *
 * The caller holds the mask's lock. */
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

/* The index, or NULL unless it is up to date. */
static inline const hm_index *lazy_index_get(const struct lazy_index *lazy)
{
    return lazy->stale_pixels == 0 ? lazy->index : NULL;
}

enum index_need { NEEDS_NOTHING, NEEDS_INDEX, NEEDS_RAYS };

/* Counts a call that the index would make `saving` nanoseconds quicker, and says what is due. */
enum index_need lazy_index_need(struct lazy_index *lazy, double saving, bool uses_rays);

/* About how many nanoseconds lazy_index_build would take. */
double lazy_index_time(const struct lazy_index *lazy, bool rays);

/* Builds or repairs it now, with the lock in upgradable mode. It raises nothing. */
hm_status lazy_index_build(struct lazy_index *lazy, struct rwlock *lock, bool rays);

/* Call it after an edit within a box of this size. It needs no GIL. */
void lazy_index_note_edit(struct lazy_index *lazy, double width, double height);
