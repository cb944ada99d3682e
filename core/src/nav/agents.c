/* The public calls that move agents. */
#include "flow.h"
#include "options.h"

hm_status hm_grid_move(const hm_grid *grid, hm_direction direction, int32_t *x, int32_t *y)
{
    if (!grid || !x || !y || (unsigned)direction >= (unsigned)grid->directions)
        return HM_BAD_ARGUMENT;
    if (grid->generation != grid->mask->generation)
        return HM_STALE;
    if (!grid_is_free(grid, *x, *y) || !(grid->moves[*y * grid->stride + *x] >> direction & 1))
        return HM_BLOCKED;
    *x += direction_x[direction];
    *y += direction_y[direction];
    return HM_OK;
}

hm_status hm_agents_step(const hm_grid *grid, const hm_step_options *options, size_t count,
                         int32_t *x, int32_t *y, uint8_t *heading)
{
    struct crowd crowd = {grid, HM_STEP_OPTIONS, count, x, y, heading};
    const hm_step_options *chosen = &crowd.options;
    if (!read_options(&crowd.options, sizeof *chosen, options))
        return HM_WRONG_VERSION;
    if (!grid || (unsigned)chosen->policy > HM_POLICY_CHOSEN)
        return HM_BAD_ARGUMENT;
    bool chases = chosen->policy == HM_POLICY_CHASE;
    if (count > 0 && (!x || !y || (reads_heading(chosen->policy) && !heading)))
        return HM_BAD_ARGUMENT;
    if (chases && (!chosen->flow || chosen->flow->grid != grid))
        return HM_BAD_ARGUMENT;
    if (grid->generation != grid->mask->generation || (chases && flow_is_stale(chosen->flow)))
        return HM_STALE;
    return grid->kernels->agents(&crowd);
}
