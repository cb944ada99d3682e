/* Reads a flow's directions and path costs. */
#include <math.h>

#include "grid.h"
#include "mask.h"

/* Half of STRAIGHT_COST, times this, is 1 modulo 2^32. */
#define STRAIGHT_INVERSE 244521673u
_Static_assert((uint32_t)(STRAIGHT_COST / 2 * STRAIGHT_INVERSE) == 1, "it follows STRAIGHT_COST");

#define NO_PATH UINT64_MAX

/* A cell's cost as it would be had it never wrapped round, and counted from 0. */
static uint64_t whole_cost(const hm_flow *flow, int64_t x, int64_t y)
{
    const hm_grid *grid = flow->grid;
    if (x < 0 || y < 0 || x >= grid->width || y >= grid->height ||
        !flow->costs[y * grid->stride + x])
        return NO_PATH;
    const uint32_t cost = flow->costs[y * grid->stride + x] - 1;
    if (!flow->rounds)
        return (uint64_t)(cost * STRAIGHT_INVERSE / 2) * STRAIGHT_COST;
    const uint64_t round_start = (uint64_t)flow->rounds[y * grid->stride + x] * STRAIGHT_COST;
    return round_start + (uint32_t)(cost - round_start);
}

struct flow_way {
    uint8_t direction;
    uint64_t cost;
};

static struct flow_way way_from(const hm_flow *flow, int32_t x, int32_t y)
{
    const hm_grid *grid = flow->grid;
    struct flow_way way = {HM_NO_DIRECTION, whole_cost(flow, x, y)};
    if (way.cost != NO_PATH) {
        const unsigned steps = flow->steps[y * grid->stride + x];
        way.direction = steps ? (uint8_t)zeros_below(steps) : HM_NO_DIRECTION;
    } else if (!grid_is_free(grid, x, y)) {
        for (int d = 0; d < grid->directions; d++) {
            const uint64_t onward =
                whole_cost(flow, (int64_t)x + direction_x[d], (int64_t)y + direction_y[d]);
            if (onward != NO_PATH && onward + move_cost(d) < way.cost)
                way = (struct flow_way){(uint8_t)d, onward + move_cost(d)};
        }
    }
    return way;
}

hm_status hm_flow_read(const hm_flow *flow, size_t count, const int32_t *x, const int32_t *y,
                       uint8_t *direction, float *cost)
{
    if (!flow || (count > 0 && (!x || !y)))
        return HM_BAD_ARGUMENT;
    if (flow->generation != flow->grid->mask->generation)
        return HM_STALE;
    for (size_t i = 0; i < count; i++) {
        const struct flow_way way = way_from(flow, x[i], y[i]);
        if (direction)
            direction[i] = way.direction;
        if (cost)
            cost[i] = way.cost == NO_PATH ? INFINITY : (float)((double)way.cost / STRAIGHT_COST);
    }
    return HM_OK;
}
