/* Turns a flow's costs into a flow field: for each cell, the moves that begin a shortest path. */
#include "kernels/kernel.h"
#include "nav/flow.h"

INLINE void find_steps(hm_flow *flow, int directions)
{
    const hm_grid grid = *flow->grid;
    const uint32_t *costs = flow->wrapped;
    uint8_t *steps = flow->steps;
    for (int32_t cell = 0, end = (int32_t)grid_cells(&grid); cell < end; cell += LANES) {
        const vi moves = load_bytes(grid.moves + cell);
        vu cost = (vu)load_i(costs + cell);
        vi downhill = {0};
        UNROLL(8)
        for (int d = 0; d < directions; d++) {
            vu through = (vu)load_i(costs + cell + grid.offsets[d]) + move_cost(d);
            downhill = pick_i(equal_i((vi)through, (vi)cost), downhill | splat_i(1 << d), downhill);
        }
        store_bytes(steps + cell, downhill & moves);
    }
}

void KERNEL(flow_steps)(hm_flow *flow)
{
    /* A constant count of directions unrolls their loop. */
    if (flow->grid->directions == 8)
        find_steps(flow, 8);
    else
        find_steps(flow, 4);
}
