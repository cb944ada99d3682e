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

/* What the legs that met something say about their casts. */
struct cast_contacts {
    LIST(int32_t, mover);
    LIST(float, earliest);   /* it meets nothing before this */
    LIST(float, latest);     /* and before this, only a face or the one corner */
    LIST(int32_t, corner_x); /* negative if it met none */
    LIST(int32_t, corner_y);
};

/* Answers the casts that have contacts, and lists those that stay in doubt. Returns that list's
 * new count. */
size_t KERNEL(answer_contacts)(const struct query *arguments, struct movers *movers, size_t next,
                               struct cast_contacts *contacts, size_t count, int32_t *alone,
                               size_t alone_count);

#endif
