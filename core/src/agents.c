/* The public calls that move agents. */
#include "grid.h"
#include "mask.h"
#include "options.h"

hm_status hm_grid_move(const hm_grid *grid, hm_direction direction, int32_t *x, int32_t *y)
{
    if (!grid || !x || !y || (unsigned)direction >= (unsigned)grid->directions)
        return HM_BAD_ARGUMENT;
    if (grid->generation != grid->mask->generation)
        return HM_STALE;
    if (!hm_grid_is_free(grid, *x, *y) || !(grid->moves[*y * grid->stride + *x] >> direction & 1))
        return HM_BLOCKED;
    *x += direction_x[direction];
    *y += direction_y[direction];
    return HM_OK;
}

/* An agent's byte of the caller's `exclusive` array, or NULL if it is outside the grid. */
static uint8_t *place_of(const struct crowd *crowd, size_t agent)
{
    int32_t x = crowd->x[agent], y = crowd->y[agent];
    if (x < 0 || y < 0 || x >= crowd->grid->width || y >= crowd->grid->height)
        return NULL;
    return &crowd->options.exclusive[y * crowd->grid->width + x];
}

/* Marks the agents' cells as held, up to the first that is held already. Returns how many. */
static size_t hold_cells(const struct crowd *crowd)
{
    for (size_t agent = 0; agent < crowd->count; agent++) {
        uint8_t *place = place_of(crowd, agent);
        if (place && *place)
            return agent;
        if (place)
            *place = 1;
    }
    return crowd->count;
}

static hm_status step_exclusive(const struct crowd *crowd)
{
    size_t held = hold_cells(crowd);
    hm_status status = HM_BLOCKED;
    /* Each move depends on the one before, so there is no work for a second lane. */
    const struct kernels *scalar;
    if (held == crowd->count && hm_kernels_for(HM_BACKEND_SCALAR, &scalar) == HM_OK)
        status = scalar->agents_exclusive(crowd) ? HM_OK : HM_INVALID_ROWS;
    for (size_t agent = 0; agent < held; agent++) {
        uint8_t *place = place_of(crowd, agent);
        if (place)
            *place = 0;
    }
    return status;
}

hm_status hm_agents_step(const hm_grid *grid, const hm_step_options *options, size_t count,
                         int32_t *x, int32_t *y, uint8_t *heading)
{
    struct crowd crowd = {grid, HM_STEP_OPTIONS, count, x, y, heading};
    const hm_step_options *chosen = &crowd.options;
    if (!grid ||
        !read_options(&crowd.options, sizeof *chosen, SIZE_THROUGH(hm_step_options, exclusive),
                      options) ||
        (unsigned)chosen->policy > HM_POLICY_CHASE)
        return HM_BAD_ARGUMENT;
    bool chases = chosen->policy == HM_POLICY_CHASE;
    if (count > 0 && (!x || !y || (chosen->policy == HM_POLICY_PERSISTENT && !heading)))
        return HM_BAD_ARGUMENT;
    if (chases && (!chosen->flow || chosen->flow->grid != grid))
        return HM_BAD_ARGUMENT;
    uint64_t generation = grid->mask->generation;
    if (grid->generation != generation || (chases && chosen->flow->generation != generation))
        return HM_STALE;
    if (chosen->exclusive)
        return step_exclusive(&crowd);
    return grid->kernels->agents(&crowd) ? HM_OK : HM_INVALID_ROWS;
}
