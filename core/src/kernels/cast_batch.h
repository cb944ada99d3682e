/* What the stages of a batch of casts hand to each other. */
#ifndef HM_CAST_BATCH_H
#define HM_CAST_BATCH_H

#include "cast.h"
#include "list.h"

struct moving_circle {
    vf x, y, ux, uy, r;
    vf end;   /* its cast_end */
    vf clear; /* how far it is known to meet nothing; its end or more once it is answered */
    vi row;
};

/* The circles that are on their way. */
struct movers {
    LIST_OF(struct moving_circle, list);
    vmask near_wall[BATCH / LANES];
    size_t count;
    size_t next; /* the first row that has not been listed */
};

#define MOVERS(movers, member) COLUMN_OF(struct moving_circle, member, (movers)->list)

INLINE size_t row_of_mover(const struct movers *movers, int32_t mover)
{
    return whole_row_number((uint32_t)MOVERS(movers, row).lanes[mover], movers->next);
}

/* Takes the circles that are near a wall a leg further, and answers those that meet it. Lists the
 * ones that are better cast `alone`, and returns how many. */
size_t KERNEL(cast_legs)(const struct query *query, struct movers *movers, int32_t *alone);

#endif
