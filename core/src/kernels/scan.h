/* A beam's direction is its own, turned by its pose's. Working those out ahead leaves each vector
 * of beams a few products in place of a sine and a cosine. */
#ifndef HM_SCAN_H
#define HM_SCAN_H

#include "kernel.h"

/* The directions of any further beams are worked out for each pose anew. */
#define TABLED_BEAMS 2048

struct scan_angles {
    const struct query *query;
    _Alignas(64) float beam_cos[TABLED_BEAMS], beam_sin[TABLED_BEAMS];
    /* The vector of poses that is being scanned. */
    float x[LANES], y[LANES], cos[LANES], sin[LANES];
    unsigned valid; /* a bit a lane */
};

/* Loads the vector of poses from `first` on. Returns whether they are all valid. */
bool KERNEL(turn_poses)(struct scan_angles *angles, size_t first);

/* The ray kernels, for a query that has its scan_angles. */
query_kernel KERNEL(trace_beams), KERNEL(march_beams);

#endif
