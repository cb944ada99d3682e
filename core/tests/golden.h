/* What golden.c asks every backend. Each release's kinds have a table in a file of their own. */
#ifndef GOLDEN_H
#define GOLDEN_H

#include "fixtures.h"

enum { ROWS = 1501, WIDTH = 611, HEIGHT = 389 };

struct scene {
    hm_backend backend;
    const hm_mask *mask, *sprite;
    const hm_index *index;
    float x[ROWS], y[ROWS], r[ROWS], dx[ROWS], dy[ROWS], whole_x[ROWS], whole_y[ROWS];
};

struct golden {
    const char *name; /* NULL ends a table */
    /* Adds the answers to the checksum. */
    hm_status (*ask)(const struct scene *scene, const hm_plan *plan, uint64_t *sum);
    hm_method method;
    float reach;
    uint64_t checksum;
};

extern const struct golden goldens_1_0[], goldens_1_1[];

/* FNV-1a. */
static inline void add_to_sum(uint64_t *sum, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *sum = (*sum ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
}

#endif
