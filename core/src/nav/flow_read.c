/* Reads a flow's directions and path costs. */
#include <math.h>

#include "grid.h"
#include "mask.h"

/* Half of STRAIGHT_COST, times this, is 1 modulo 2^32. */
#define STRAIGHT_INVERSE 244521673u
_Static_assert((uint32_t)(STRAIGHT_COST / 2 * STRAIGHT_INVERSE) == 1, "it follows STRAIGHT_COST");

#define NO_PATH UINT64_MAX

/* Recovers the whole cost of a short path from its cost modulo 2^32. Multiplying by FACTOR_A turns
 * the costs of a straight and a diagonal move into numbers so small that their sum does not wrap,
 * and so does FACTOR_B. That gives two linear equations in the counts of the two moves. */
static uint64_t short_cost(uint32_t cost)
{
    enum { STRAIGHT_A = 2065, DIAGONAL_A = 35191, STRAIGHT_B = 60453, DIAGONAL_B = -9725 };
    enum { FACTOR_A = 278597465, FACTOR_B = 938748685 };
    _Static_assert(STRAIGHT_COST * FACTOR_A == 2u * STRAIGHT_A &&
                       DIAGONAL_COST * FACTOR_A == 2u * DIAGONAL_A &&
                       STRAIGHT_COST * FACTOR_B == 2u * STRAIGHT_B &&
                       DIAGONAL_COST * FACTOR_B == 2u * (uint32_t)DIAGONAL_B,
                   "they follow the costs");
    _Static_assert(SHORT_PATH <= INT32_MAX / 2 / STRAIGHT_B, "the sums must not wrap");
    const int64_t a = (int32_t)(cost * FACTOR_A), b = (int32_t)(cost * FACTOR_B);
    const uint64_t straights = (uint64_t)(DIAGONAL_A * b - DIAGONAL_B * a) >> 32;
    const uint64_t diagonals = (uint64_t)(STRAIGHT_B * a - STRAIGHT_A * b) >> 32;
    return straights * STRAIGHT_COST + diagonals * DIAGONAL_COST;
}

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
    if (!flow->has_long_paths || flow->rounds[y * grid->stride + x] == 0)
        return short_cost(cost);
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
