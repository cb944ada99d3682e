/* What the stages of a batch of casts hand to each other. */
#ifndef HM_CAST_BATCH_H
#define HM_CAST_BATCH_H

#include "cast.h"

/* The circles that are on their way. */
enum mover_column {
    MOVER_X,
    MOVER_Y,
    MOVER_UX,
    MOVER_UY,
    MOVER_R,
    MOVER_END,   /* its cast_end */
    MOVER_CLEAR, /* how far it is known to meet nothing; its end or more once it is answered */
    MOVER_COLUMNS
};

struct movers {
    _Alignas(64) float column[MOVER_COLUMNS][BATCH + LANES];
    LIST(uint32_t, row);
    size_t count;
};

/* Takes the circles that are `near_wall`, a mask for each vector, a leg further. It answers those
 * that meet a wall, whose rows come before row `next`. */
void KERNEL(cast_legs)(const struct query *query, struct movers *movers, const vmask *near_wall,
                       size_t next);

#endif
