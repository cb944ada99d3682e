/* Looks after a mask's index. Queries go without it until the time that they have lost would have
 * paid for building or repairing it. That never costs much more than twice the best choice, whether
 * a program asks once, asks for ever, or edits between any two queries.
 *
 * The caller has entered the mask's gate. */
#pragma once

#include "gate.h"

struct upkeep {
    const hm_mask *mask;
    hm_backend backend;
    bool is_automatic;

    hm_index *index; /* or NULL */
    bool has_rays;
    double stale_pixels;       /* about how many a repair would visit; 0 if it is up to date */
    double lost, lost_on_rays; /* nanoseconds */
};

/* The index for a call that it would save `saving` nanoseconds, or NULL. */
const hm_index *upkeep_index(struct upkeep *upkeep, struct gate *gate, double saving,
                             bool uses_rays);

/* Builds or repairs it now. It raises nothing. */
hm_status upkeep_prepare(struct upkeep *upkeep, struct gate *gate, bool rays);

/* After an edit within a box of this size. It needs no GIL. */
void upkeep_note_edit(struct upkeep *upkeep, double width, double height);
