/* Guesses from evenly spaced rows how a long call will use the cache. Invalid rows make the guess
 * arbitrary, which costs only time. */
#include "query.h"

void hm_sample_rows(struct query *query, size_t rows, enum range range)
{
    const hm_mask *mask = query->mask;
    hm_box box = {0};
    int near_walls = 0;
    for (size_t k = 0; k < SAMPLED_ROWS; k++) {
        const size_t row = (size_t)((uint64_t)rows * k / SAMPLED_ROWS);
        if (!mask_holds(mask, query->x[row], query->y[row])) {
            near_walls++;
            continue;
        }
        const int32_t x = (int32_t)query->x[row], y = (int32_t)query->y[row];
        const int32_t gap = mask_clearance(mask, x, y);
        near_walls += gap < OPEN_GAP || (query->r && query->r[row] >= (float)gap);
        box = box_union(box, (hm_box){x, y, 1, 1});
    }
    query->scattered = box.width * box.height > SCATTERED_AREA;
    if (query->scattered && near_walls <= MOST_NEAR_WALLS && range == LOOKS_NEARBY)
        query->index = NULL;
}
