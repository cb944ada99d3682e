/* A mask as Python holds it. */
#pragma once

#include "lazy_index.h"

extern PyTypeObject mask_type;

struct mask {
    PyObject base;
    hm_mask *pixels;
    struct rwlock lock; /* guards all of this, and the mask's grids and flows */
    struct lazy_index lazy;
    uint64_t edits; /* how many calls may have changed it */
};

/* Takes the write lock. The caller unlocks it. */
static inline void mask_lock_write(struct mask *mask)
{
    rwlock_lock_upgradable(&mask->lock);
    rwlock_upgrade(&mask->lock);
    mask->edits++;
}

static inline double mask_area(const struct mask *mask)
{
    return (double)hm_mask_width(mask->pixels) * hm_mask_height(mask->pixels);
}
