/* The kinds that release 1.1 added. */
#include "golden.h"

#define ASK(name) static hm_status name(const struct scene *s, const hm_plan *plan, uint64_t *sum)

ASK(sight)
{
    float x2[ROWS], y2[ROWS];
    uint8_t hit[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        x2[i] = s->x[i] + 32 * s->dx[i];
        y2[i] = s->y[i] + 32 * s->dy[i];
    }
    hm_status status = hm_sight(plan, s->mask, s->index, ROWS, s->x, s->y, x2, y2, hit);
    add_to_sum(sum, hit, sizeof hit);
    return status;
}

const struct golden goldens_1_1[] = {
    {"sight", sight, HM_METHOD_EXACT, 50, 0x3eea9cc7fdac21b3u},
    {"sight march", sight, HM_METHOD_MARCH, 50, 0x6b714a40c32648ffu},
    {0},
};
