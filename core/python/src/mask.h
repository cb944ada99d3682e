/* A mask as Python holds it. */
#pragma once

#include "rwlock.h" /* first, as Python.h must be */

#include "bindings/scene.h"

extern PyTypeObject mask_type;

struct mask {
    PyObject base;
    struct scene scene;
    struct rwlock lock; /* guards all of this, and the mask's grids and flows */
    uint64_t edits;     /* how many calls may have changed it */
};

/* Takes the write lock. The caller unlocks it. */
static inline void mask_lock_write(struct mask *mask)
{
    rwlock_lock_upgradable(&mask->lock);
    rwlock_upgrade(&mask->lock);
    mask->edits++;
}
