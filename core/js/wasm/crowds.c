/* The calls on grids, agents, crowds and contacts that take or return structs. */
#include "binding.h"

EXPORT hm_status grid_create(const struct scene *scene, int32_t cell, int32_t directions,
                             hm_corners corners, float clearance, hm_grid **grid)
{
    hm_grid_options options = HM_GRID_OPTIONS;
    options.cell = cell;
    options.directions = directions;
    options.corners = corners;
    options.clearance = clearance;
    return hm_grid_create(scene->mask, &options, grid);
}

EXPORT hm_status agents_step(const hm_grid *grid, hm_policy policy, const hm_flow *flow,
                             uint8_t *exclusive, uint64_t seed, uint64_t first_tick, uint32_t ticks,
                             uint32_t first_agent, size_t count, int32_t *x, int32_t *y,
                             uint8_t *heading)
{
    hm_step_options options = HM_STEP_OPTIONS;
    options.policy = policy;
    options.flow = flow;
    options.exclusive = exclusive;
    options.seed = seed;
    options.first_tick = first_tick;
    options.ticks = ticks;
    options.first_agent = first_agent;
    return hm_agents_step(grid, &options, count, x, y, heading);
}

/* They last until the next call. */
EXPORT const hm_crowd_options *crowd_options(hm_policy policy, hm_conflicts conflicts,
                                             hm_routes routes, uint32_t goals, uint64_t seed)
{
    static hm_crowd_options options = HM_CROWD_OPTIONS;
    options.policy = policy;
    options.conflicts = conflicts;
    options.routes = routes;
    options.goals = goals;
    options.seed = seed;
    return &options;
}

/* Each member of hm_crowd_state, as a number or an address. */
#define CROWD_PART(name)                                    \
    EXPORT double crowd_##name(const hm_crowd *crowd)       \
    {                                                       \
        return (double)(uint64_t)hm_crowd_read(crowd).name; \
    }

CROWD_PART(tick)
CROWD_PART(x)
CROWD_PART(y)
CROWD_PART(goal_x)
CROWD_PART(goal_y)
CROWD_PART(moved)
CROWD_PART(arrived)
CROWD_PART(arrivals)
CROWD_PART(unreachable)

EXPORT hm_status find_contacts(const hm_plan *plan, hm_workspace *workspace, size_t count,
                               const float *x, const float *y, const float *r, size_t capacity,
                               uint32_t *i, uint32_t *j, uint64_t *pairs)
{
    return hm_contacts(plan, workspace, count, &(hm_circles){x, y, r}, capacity, i, j, pairs);
}
