/* Gives agents their goals. Those with one goal share it, by a count of references. Connected
 * areas, which say who can reach a goal, are labelled by union-find in two passes (Rosenfeld and
 * Pfaltz, "Sequential operations in digital picture processing", Journal of the ACM, 1966). */
#include <string.h>

#include "crowd.h"

static uint32_t root_of(uint32_t *parent, uint32_t cell)
{
    while (parent[cell] != cell)
        cell = parent[cell] = parent[parent[cell]];
    return cell;
}

void hm_goals_find_areas(hm_crowd *crowd)
{
    enum { EARLIER = 1 << HM_LEFT | 1 << HM_UP | 1 << HM_UP_LEFT | 1 << HM_UP_RIGHT };
    const hm_grid *grid = crowd->grid;
    const uint32_t cells = (uint32_t)grid_cells(grid);
    uint32_t *parent = crowd->area;
    /* A parent always comes before its child. */
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t root = parent[cell] = cell;
        for (unsigned moves = grid->moves[cell] & EARLIER; moves; moves &= moves - 1) {
            const uint32_t other = root_of(parent, neighbour(grid, cell, zeros_below(moves)));
            if (other < root)
                root = parent[root] = other;
            else
                parent[other] = root;
        }
    }
    for (uint32_t cell = 0; cell < cells; cell++)
        parent[cell] = parent[parent[cell]];
}

void hm_goals_reset(hm_crowd *crowd)
{
    if (crowd->options.policy == HM_POLICY_SEEK) {
        memset(crowd->seekers, 0, grid_cells(crowd->grid) * sizeof *crowd->seekers);
        memset(crowd->goal_at, 0xff, grid_cells(crowd->grid) * sizeof *crowd->goal_at);
    }
    crowd->unused_count = crowd->options.goals;
    for (uint32_t i = 0; i < crowd->options.goals; i++)
        crowd->unused_goals[i] = i;
}

static uint32_t goal_cell(const hm_grid *grid, int32_t x, int32_t y)
{
    return x == HM_NO_PIXEL ? NO_CELL : cell_at(grid, x, y);
}

static uint32_t goal_cell_of(const hm_crowd *crowd, uint32_t agent)
{
    return goal_cell(crowd->grid, crowd->goal_x[agent], crowd->goal_y[agent]);
}

/* Counts a seeker of `to` in place of one of `from`. Returns how many more goals that makes. */
static int move_seeker(hm_crowd *crowd, uint32_t from, uint32_t to)
{
    const bool ends = from != NO_CELL && --crowd->seekers[from] == 0;
    return (to != NO_CELL && crowd->seekers[to]++ == 0) - ends;
}

static void release_if_unsought(hm_crowd *crowd, uint32_t cell)
{
    if (cell == NO_CELL || crowd->seekers[cell] > 0 || crowd->goal_at[cell] == NO_GOAL)
        return;
    crowd->unused_goals[crowd->unused_count++] = crowd->goal_at[cell];
    crowd->goal_at[cell] = NO_GOAL;
}

void hm_goals_drop(hm_crowd *crowd, uint32_t agent)
{
    move_seeker(crowd, goal_cell_of(crowd, agent), NO_CELL);
    release_if_unsought(crowd, goal_cell_of(crowd, agent));
}

static void give_goal(hm_crowd *crowd, uint32_t number, uint32_t cell)
{
    const int32_t x = cell == NO_CELL ? HM_NO_PIXEL : (int32_t)cell % crowd->grid->stride;
    const int32_t y = cell == NO_CELL ? HM_NO_PIXEL : (int32_t)cell / crowd->grid->stride;
    if (cell != NO_CELL && crowd->goal_at[cell] == NO_GOAL) {
        crowd->goal_at[cell] = crowd->unused_goals[--crowd->unused_count];
        crowd->goals[crowd->goal_at[cell]] = (struct goal){.x = x, .y = y};
    }
    struct agent *agent = &crowd->agents[number];
    agent->goal = cell == NO_CELL ? NO_GOAL : crowd->goal_at[cell];
    agent->progress = UNCHECKED;
    agent->has_arrived = agent->is_roaming = false;
    agent->setbacks = 0;
    crowd->goal_x[number] = x;
    crowd->goal_y[number] = y;
}

hm_status hm_crowd_set_goals(hm_crowd *crowd, size_t count, const uint32_t *agent, const int32_t *x,
                             const int32_t *y)
{
    if (!hm_crowd_list_is_valid(crowd, count, agent) || crowd->options.policy != HM_POLICY_SEEK ||
        (count > 0 && (!x || !y)))
        return HM_BAD_ARGUMENT;
    uint32_t *cells = crowd->spare; /* since x and y may be the crowd's own arrays */
    for (size_t i = 0; i < count; i++) {
        if (x[i] != HM_NO_PIXEL && !grid_has(crowd->grid, x[i], y[i]))
            return HM_BLOCKED;
        cells[i] = goal_cell(crowd->grid, x[i], y[i]);
    }
    int64_t added = 0;
    for (size_t i = 0; i < count; i++)
        added += move_seeker(crowd, goal_cell_of(crowd, listed_agent(agent, i)), cells[i]);
    if (added > crowd->unused_count) {
        for (size_t i = 0; i < count; i++)
            move_seeker(crowd, cells[i], goal_cell_of(crowd, listed_agent(agent, i)));
        return HM_OVER_LIMIT;
    }
    for (size_t i = 0; i < count; i++)
        release_if_unsought(crowd, goal_cell_of(crowd, listed_agent(agent, i)));
    for (size_t i = 0; i < count; i++)
        if (cells[i] != goal_cell_of(crowd, listed_agent(agent, i)))
            give_goal(crowd, listed_agent(agent, i), cells[i]);
    return HM_OK;
}

hm_status hm_crowd_set_targets(hm_crowd *crowd, size_t count, const int32_t *x, const int32_t *y)
{
    if (!crowd || crowd->options.policy != HM_POLICY_CHASE || (count > 0 && (!x || !y)))
        return HM_BAD_ARGUMENT;
    if (crowd_is_stale(crowd))
        return HM_STALE;
    if (count > (size_t)crowd->grid->width * (size_t)crowd->grid->height)
        return HM_OVER_LIMIT;
    bool has_changed = count != crowd->targets;
    for (size_t i = 0; i < count; i++) {
        if (!grid_has(crowd->grid, x[i], y[i]))
            return HM_BLOCKED;
        has_changed = has_changed || x[i] != crowd->target_x[i] || y[i] != crowd->target_y[i];
    }
    for (size_t i = 0; i < count; i++) {
        crowd->target_x[i] = x[i];
        crowd->target_y[i] = y[i];
    }
    crowd->targets = count;
    if (has_changed)
        hm_paths_forget(crowd);
    return HM_OK;
}
