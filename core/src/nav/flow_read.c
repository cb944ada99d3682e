/* Reads a flow's directions and path costs. */
#include <math.h>

#include "flow.h"

/* Half of STRAIGHT_COST, times this, is 1 modulo 2^32. */
#define STRAIGHT_INVERSE 244521673u
_Static_assert((uint32_t)(STRAIGHT_COST / 2 * STRAIGHT_INVERSE) == 1, "it follows STRAIGHT_COST");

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
static inline uint64_t unwrapped_cost(const hm_flow *flow, size_t cell)
{
    if (!flow->wrapped[cell])
        return NO_PATH;
    const uint32_t cost = flow->wrapped[cell] - 1;
    if (!flow->rounds)
        return (uint64_t)(cost * STRAIGHT_INVERSE / 2) * STRAIGHT_COST;
    if (!flow->has_long_paths || flow->rounds[cell] == 0)
        return short_cost(cost);
    const uint64_t round_start = (uint64_t)flow->rounds[cell] * STRAIGHT_COST;
    return round_start + (uint32_t)(cost - round_start);
}

void hm_flow_unwrap(hm_flow *flow)
{
    const hm_flow copy = *flow; /* which no store to the costs can alias */
    for (size_t cell = 0, end = grid_cells(flow->grid); cell < end; cell++)
        copy.whole[cell] = unwrapped_cost(&copy, cell);
    flow->form = COSTS_WHOLE;
}

static inline uint64_t whole_cost(const hm_flow *flow, int64_t x, int64_t y)
{
    if (!grid_has(flow->grid, x, y))
        return NO_PATH;
    const size_t cell = (size_t)(y * flow->grid->stride + x);
    if (flow->form == COSTS_WRAPPED)
        return unwrapped_cost(flow, cell);
    if (flow->form == COSTS_WHOLE || flow->whole[cell] == NO_PATH)
        return flow->whole[cell];
    return flow->whole[cell] + flow->tiles.offsets[tile_at(&flow->tiles, (int32_t)x, (int32_t)y)];
}

uint64_t hm_flow_cost(const hm_flow *flow, uint32_t cell)
{
    const uint32_t stride = (uint32_t)flow->grid->stride;
    return whole_cost(flow, cell % stride, cell / stride);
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
            const int64_t to_x = (int64_t)x + direction_x[d], to_y = (int64_t)y + direction_y[d];
            uint64_t cost = whole_cost(flow, to_x, to_y);
            if (cost != NO_PATH)
                cost += entry_cost(grid, (uint32_t)(to_y * grid->stride + to_x), d);
            if (cost < way.cost)
                way = (struct flow_way){(uint8_t)d, cost};
        }
    }
    return way;
}

hm_status hm_flow_read(const hm_flow *flow, size_t count, const int32_t *x, const int32_t *y,
                       uint8_t *direction, float *cost)
{
    if (!flow || (count > 0 && (!x || !y)))
        return HM_BAD_ARGUMENT;
    if (flow_is_stale(flow))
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
