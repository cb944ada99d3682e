/* A mask as Python holds it. */
#pragma once

#include "upkeep.h"

#define MASK_HANDLE "hitmask.mask"

struct mask {
    hm_mask *pixels;
    struct gate gate; /* guards all of this, and the mask's grids and flows */
    struct upkeep upkeep;
    uint64_t edits; /* how many calls may have changed it */
};

/* Enters the gate to write. The caller leaves it. */
static inline void mask_start_editing(struct mask *mask)
{
    gate_enter(&mask->gate);
    gate_drain(&mask->gate);
    mask->edits++;
}

static inline void mask_start_reading(struct mask *mask)
{
    gate_enter(&mask->gate);
    gate_start_reading(&mask->gate);
}
