/* Makes a crowd, and keeps track of who stands where. */
#include "crowd.h"

#include <string.h>

#include "options.h"

/* Fills in all of a crowd that needs no memory. */
static hm_status shape_crowd(const hm_grid *grid, size_t agents, const hm_crowd_options *options,
                             hm_crowd *shape)
{
    *shape = (hm_crowd){.grid = grid, .options = HM_CROWD_OPTIONS, .count = (uint32_t)agents};
    hm_crowd_options *chosen = &shape->options;
    if (!read_options(chosen, sizeof *chosen, options))
        return HM_WRONG_VERSION;
    if (!grid || (unsigned)chosen->policy > HM_POLICY_SEEK ||
        (unsigned)chosen->conflicts > HM_CONFLICTS_YIELD ||
        (unsigned)chosen->routes > HM_ROUTES_TRAFFIC)
        return HM_BAD_ARGUMENT;
    if (agents > HM_MAX_PIXELS)
        return HM_OVER_LIMIT;
    if (!has_goals(shape))
        chosen->routes = HM_ROUTES_SHORTEST;
    const uint32_t most = (uint32_t)min_int((int32_t)agents, grid->width * grid->height);
    if (chosen->policy != HM_POLICY_SEEK)
        chosen->goals = chosen->routes != HM_ROUTES_SHORTEST;
    else if (chosen->goals == 0 || chosen->goals > most)
        chosen->goals = most;
    return HM_OK;
}

static bool needs_flow(const hm_crowd *crowd)
{
    return crowd->options.policy == HM_POLICY_CHASE && crowd->options.routes == HM_ROUTES_SHORTEST;
}

/* Returns the size of the crowd's own block. */
static uint64_t lay_out_crowd(hm_crowd *crowd, void *block)
{
    const hm_crowd_options *options = &crowd->options;
    const uint64_t count = crowd->count, cells = grid_cells(crowd->grid);
    const bool yields = options->conflicts == HM_CONFLICTS_YIELD;
    const bool seeks = options->policy == HM_POLICY_SEEK;
    const bool chases = options->policy == HM_POLICY_CHASE;
    const bool has_traffic = options->routes == HM_ROUTES_TRAFFIC;
    struct layout layout = {block, sizeof *crowd};
    LAY_ARRAY(&layout, crowd->agents, count);
    LAY_ARRAY(&layout, crowd->x, count);
    LAY_ARRAY(&layout, crowd->y, count);
    LAY_ARRAY(&layout, crowd->goal_x, count);
    LAY_ARRAY(&layout, crowd->goal_y, count);
    LAY_ARRAY(&layout, crowd->moved, count);
    LAY_ARRAY(&layout, crowd->heading, count);
    LAY_ARRAY(&layout, crowd->urgency, count);
    LAY_ARRAY(&layout, crowd->arrived, count);
    LAY_ARRAY(&layout, crowd->queue, count);
    LAY_ARRAY(&layout, crowd->spare, count);
    LAY_ARRAY(&layout, crowd->chain, yields * count);
    const uint32_t slack = (uint32_t)crowd->grid->stride + 1;
    LAY_ARRAY(&layout, crowd->holder, cells + 2 * (uint64_t)slack);
    crowd->holder = block ? crowd->holder + slack : NULL;
    LAY_ARRAY(&layout, crowd->ground, cells);
    LAY_ARRAY(&layout, crowd->dead_ends, yields * cells);
    LAY_ARRAY(&layout, crowd->exclusive,
              (options->conflicts == HM_CONFLICTS_WAIT && !has_goals(crowd)) * cells);
    LAY_ARRAY(&layout, crowd->area, seeks * cells);
    LAY_ARRAY(&layout, crowd->seekers, seeks * cells);
    LAY_ARRAY(&layout, crowd->goal_at, seeks * cells);
    LAY_ARRAY(&layout, crowd->traffic,
              has_traffic * cells * (uint64_t)(crowd->grid->directions + 1));
    LAY_ARRAY(&layout, crowd->goals, options->goals);
    LAY_ARRAY(&layout, crowd->unused_goals, options->goals);
    LAY_ARRAY(&layout, crowd->target_x, chases * cells);
    LAY_ARRAY(&layout, crowd->target_y, chases * cells);
    return layout.size;
}

uint64_t hm_crowd_memory_for(const hm_grid *grid, size_t agents, const hm_crowd_options *options)
{
    hm_crowd shape;
    if (shape_crowd(grid, agents, options, &shape) != HM_OK)
        return 0;
    return lay_out_crowd(&shape, NULL) + hm_paths_bytes(&shape) +
           (needs_flow(&shape) ? hm_flow_bytes(grid) : 0);
}

size_t hm_crowd_memory(const hm_crowd *crowd)
{
    return crowd ? crowd->memory + crowd->paths.memory + hm_flow_memory(crowd->flow) : 0;
}

static hm_status follow_grid(hm_crowd *crowd)
{
    const hm_grid *grid = crowd->grid;
    if (!hm_paths_follow_grid(crowd))
        return HM_NO_MEMORY;
    crowd->generation = grid->generation;
    crowd->version = grid->version;
    for (int32_t y = 0; y < grid->height; y++)
        for (int32_t x = 0; x < grid->stride; x++)
            crowd->ground[cell_at(grid, x, y)] = grid_is_free(grid, x, y) ? OPEN : WALL;
    if (crowd->options.conflicts == HM_CONFLICTS_YIELD)
        hm_swap_follow_grid(crowd);
    if (crowd->options.policy == HM_POLICY_SEEK)
        hm_goals_find_areas(crowd);
    hm_tolls_set_all(crowd);
    hm_paths_forget(crowd);
    return HM_OK;
}

hm_status hm_crowd_update(hm_crowd *crowd)
{
    if (!crowd)
        return HM_BAD_ARGUMENT;
    if (crowd->grid->generation != crowd->grid->mask->generation)
        return HM_STALE;
    return crowd_is_stale(crowd) ? follow_grid(crowd) : HM_OK;
}

static void send_away(hm_crowd *crowd, uint32_t agent)
{
    crowd->agents[agent] =
        (struct agent){.cell = NO_CELL, .goal = NO_GOAL, .move = HM_NO_DIRECTION, .progress = IDLE};
    crowd->x[agent] = crowd->y[agent] = crowd->goal_x[agent] = crowd->goal_y[agent] = HM_NO_PIXEL;
    crowd->moved[agent] = crowd->heading[agent] = HM_NO_DIRECTION;
    crowd->urgency[agent] = RESTING;
}

void hm_crowd_reset(hm_crowd *crowd)
{
    if (!crowd)
        return;
    crowd->tick = 0;
    crowd->arrivals = crowd->unreachable = crowd->targets = 0;
    for (uint32_t agent = 0; agent < crowd->count; agent++) {
        send_away(crowd, agent);
        crowd->queue[agent] = agent;
    }
    const size_t slack = (size_t)crowd->grid->stride + 1;
    memset(crowd->holder - slack, 0, (grid_cells(crowd->grid) + 2 * slack) * sizeof *crowd->holder);
    if (crowd->exclusive)
        memset(crowd->exclusive, 0, grid_cells(crowd->grid));
    hm_goals_reset(crowd);
    hm_tolls_forget_traffic(crowd);
    if (!crowd_is_stale(crowd))
        hm_paths_forget(crowd);
}

hm_status hm_crowd_create(const hm_grid *grid, size_t agents, const hm_crowd_options *options,
                          hm_crowd **crowd)
{
    if (!crowd)
        return HM_BAD_ARGUMENT;
    *crowd = NULL;
    hm_crowd shape;
    hm_status status = shape_crowd(grid, agents, options, &shape);
    if (status != HM_OK)
        return status;
    if (grid->generation != grid->mask->generation)
        return HM_STALE;
    hm_crowd *made = hm_allocate(lay_out_crowd(&shape, NULL));
    if (!made)
        return HM_NO_MEMORY;
    *made = shape;
    made->memory = (size_t)lay_out_crowd(made, made);
    made->version = grid->version - 1; /* stale, until it follows the grid */
    hm_crowd_reset(made);
    if (needs_flow(made))
        status = hm_flow_create(grid, &made->flow);
    if (status == HM_OK)
        status = follow_grid(made);
    if (status == HM_OK)
        *crowd = made;
    else
        hm_crowd_destroy(made);
    return status;
}

void hm_crowd_destroy(hm_crowd *crowd)
{
    if (!crowd)
        return;
    hm_flow_destroy(crowd->flow);
    hm_release(crowd->paths.block);
    hm_release(crowd);
}

bool hm_crowd_list_is_valid(hm_crowd *crowd, size_t count, const uint32_t *agent)
{
    if (!crowd || !agent)
        return crowd && count <= crowd->count;
    size_t valid = 0;
    while (valid < count && agent[valid] < crowd->count && !crowd->agents[agent[valid]].is_listed)
        crowd->agents[agent[valid++]].is_listed = true;
    for (size_t i = 0; i < valid; i++)
        crowd->agents[agent[i]].is_listed = false;
    return valid == count;
}

/* Moves the listed agents' holds from their own cells to the new ones, unless one of those is held
 * by an agent that is not listed, or is asked for twice. */
static bool take_cells(hm_crowd *crowd, size_t count, const uint32_t *agent, const uint32_t *cells)
{
    const bool may_share = crowd->options.conflicts == HM_CONFLICTS_PASS;
    for (size_t i = 0; i < count; i++)
        leave_cell(crowd, crowd->agents[listed_agent(agent, i)].cell);
    size_t taken = 0;
    for (; taken < count && (may_share || !crowd->holder[cells[taken]]); taken++)
        enter_cell(crowd, cells[taken], listed_agent(agent, taken));
    if (taken == count)
        return true;
    for (size_t i = 0; i < taken; i++)
        leave_cell(crowd, cells[i]);
    for (size_t i = 0; i < count; i++)
        enter_cell(crowd, crowd->agents[listed_agent(agent, i)].cell, listed_agent(agent, i));
    return false;
}

hm_status hm_crowd_place(hm_crowd *crowd, size_t count, const uint32_t *agent, const int32_t *x,
                         const int32_t *y)
{
    if (!hm_crowd_list_is_valid(crowd, count, agent) || (count > 0 && (!x || !y)))
        return HM_BAD_ARGUMENT;
    if (crowd_is_stale(crowd))
        return HM_STALE;
    uint32_t *cells = crowd->spare; /* since x and y may be the crowd's own arrays */
    for (size_t i = 0; i < count; i++) {
        if (!grid_is_free(crowd->grid, x[i], y[i]))
            return HM_BLOCKED;
        cells[i] = cell_at(crowd->grid, x[i], y[i]);
    }
    if (!take_cells(crowd, count, agent, cells))
        return HM_BLOCKED;
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = listed_agent(agent, i), cell = cells[i];
        struct agent *placed = &crowd->agents[number];
        if (placed->cell == cell)
            continue;
        const uint32_t from = placed->cell;
        placed->cell = cell;
        placed->has_arrived &= placed->goal != NO_GOAL;
        crowd->x[number] = (int32_t)cell % crowd->grid->stride;
        crowd->y[number] = (int32_t)cell / crowd->grid->stride;
        hm_paths_follow_jump(crowd, number, from);
    }
    return HM_OK;
}

hm_status hm_crowd_remove(hm_crowd *crowd, size_t count, const uint32_t *agent)
{
    if (!hm_crowd_list_is_valid(crowd, count, agent))
        return HM_BAD_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        const uint32_t number = listed_agent(agent, i);
        leave_cell(crowd, crowd->agents[number].cell);
        hm_goals_drop(crowd, number);
        send_away(crowd, number);
    }
    return HM_OK;
}

hm_crowd_state hm_crowd_read(const hm_crowd *crowd)
{
    if (!crowd)
        return (hm_crowd_state){0};
    return (hm_crowd_state){crowd->tick,    crowd->x,        crowd->y,
                            crowd->goal_x,  crowd->goal_y,   crowd->moved,
                            crowd->arrived, crowd->arrivals, crowd->unreachable};
}
