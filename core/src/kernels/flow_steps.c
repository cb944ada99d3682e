/* Turns a flow's costs into the moves that lower them by a move's full cost. */
#include "grid.h"
#include "kernel.h"

void KERNEL(flow_steps)(hm_flow *flow)
{
    const hm_grid grid = *flow->grid;
    const uint32_t *costs = flow->costs;
    uint8_t *steps = flow->steps;
    for (int32_t cell = 0, end = (int32_t)grid_cells(&grid); cell < end; cell += LANES) {
        vu cost = (vu)load_i(costs + cell);
        vi downhill = {0};
        for (int d = 0; d < grid.directions; d++) {
            vu through = (vu)load_i(costs + cell + grid.offsets[d]) + move_cost(d);
            downhill = pick_i(equal_i((vi)through, (vi)cost), downhill | splat_i(1 << d), downhill);
        }
        store_bytes(steps + cell, downhill & load_bytes(grid.moves + cell));
    }
}
