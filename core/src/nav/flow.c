/* Makes flows, and chooses how to build one: not at all, by a repair, or by a search. */
#include "flow.h"

#include <string.h>

#include "memory.h"
#include "search.h"

/* Whether every target is within `steps` moves of one of the flow's own. */
static bool targets_are_within(const hm_flow *flow, struct targets targets, int steps)
{
    for (uint32_t cell; next_target_cell(&targets, &cell);) {
        for (int i = 0; i < steps && flow->steps[cell]; i++)
            cell = neighbour(flow->grid, cell, zeros_below(flow->steps[cell]));
        if (hm_flow_cost(flow, cell) != 0)
            return false;
    }
    return true;
}

/* How many different cells the targets stand on, which must all be the flow's own. Those have no
 * steps, so a step can mark the ones that are counted. */
static size_t count_target_cells(hm_flow *flow, struct targets targets)
{
    size_t count = 0;
    struct targets again = targets;
    for (uint32_t cell; next_target_cell(&targets, &cell); flow->steps[cell] = 1)
        count += !flow->steps[cell];
    for (uint32_t cell; next_target_cell(&again, &cell);)
        flow->steps[cell] = 0;
    return count;
}

static bool try_repair(hm_flow *flow, struct targets targets)
{
    if (flow->pause > 0) {
        flow->pause--;
        return false;
    }
    if (flow_is_stale(flow) || !targets_are_within(flow, targets, FURTHEST_REPAIR))
        return false;
    if (hm_flow_repair(flow, targets)) {
        flow->next_pause = 0;
        return true;
    }
    flow->pause = flow->next_pause;
    if (flow->next_pause < LONGEST_REPAIR_PAUSE)
        flow->next_pause = 2 * flow->next_pause + 1;
    return false;
}

static void search_afresh(hm_flow *flow, struct targets targets)
{
    if (flow->grid->costs) {
        const struct path_search search = {.costs = flow->whole,
                                           .steps = flow->steps,
                                           .next = flow->wrapped,
                                           .previous = flow->rounds};
        hm_search_paths(&search, targets);
        flow->form = COSTS_WHOLE;
    } else {
        hm_flow_search(flow, targets);
        flow->form = COSTS_WRAPPED;
    }
}

hm_status hm_flow_build(hm_flow *flow, size_t count, const int32_t *x, const int32_t *y)
{
    if (!flow || (count > 0 && (!x || !y)))
        return HM_BAD_ARGUMENT;
    const hm_grid *grid = flow->grid;
    if (grid->generation != grid->mask->generation)
        return HM_STALE;
    for (size_t i = 0; i < count; i++)
        if (!grid_has(grid, x[i], y[i]))
            return HM_BLOCKED;
    const struct targets targets = {.grid = grid, .count = count, .x = x, .y = y};
    if (!flow_is_stale(flow) && targets_are_within(flow, targets, 0) &&
        count_target_cells(flow, targets) == flow->target_cells)
        return HM_OK;
    if (!try_repair(flow, targets))
        search_afresh(flow, targets);
    flow->target_cells = count_target_cells(flow, targets);
    flow->generation = grid->generation;
    flow->version = grid->version;
    return HM_OK;
}

/* Lays the flow's arrays out in `block`, which may be NULL, and returns its size. */
static uint64_t lay_out_flow(hm_flow *flow, void *block)
{
    const hm_grid *grid = flow->grid;
    struct flow_tiles *tiles = &flow->tiles;
    tiles->columns = (grid->width - 1) / TILE_SIDE + 3;
    tiles->count = ((grid->height - 1) / TILE_SIDE + 3) * tiles->columns;
    const uint64_t cells = grid_cells(grid), count = (uint64_t)tiles->count;
    const uint64_t slack = (uint64_t)grid->stride + 1;
    struct layout layout = {block, sizeof *flow};
    LAY_ARRAY(&layout, flow->steps, cells);
    layout.size += slack * sizeof *flow->wrapped;
    LAY_ARRAY(&layout, flow->wrapped, cells + slack);
    LAY_ARRAY(&layout, flow->whole, cells);
    LAY_ARRAY(&layout, flow->rounds, grid->directions == 8 ? cells : 0);
    LAY_ARRAY(&layout, tiles->steps, count * (uint64_t)grid->directions);
    LAY_ARRAY(&layout, tiles->offsets, count);
    LAY_ARRAY(&layout, tiles->reached, count);
    LAY_ARRAY(&layout, tiles->unsettled, count);
    LAY_ARRAY(&layout, tiles->unsettled_before, count);
    LAY_ARRAY(&layout, tiles->queue, count);
    LAY_ARRAY(&layout, tiles->touched, count);
    LAY_ARRAY(&layout, tiles->is_queued, count);
    return layout.size;
}

uint64_t hm_flow_bytes(const hm_grid *grid)
{
    return lay_out_flow(&(hm_flow){.grid = grid}, NULL);
}

hm_status hm_flow_create(const hm_grid *grid, hm_flow **flow)
{
    if (flow)
        *flow = NULL;
    if (!grid || !flow)
        return HM_BAD_ARGUMENT;
    hm_flow *made = hm_allocate(hm_flow_bytes(grid));
    if (!made)
        return HM_NO_MEMORY;
    *made = (hm_flow){.grid = grid, .generation = grid->generation, .version = grid->version};
    made->memory = (size_t)lay_out_flow(made, made);
    memset(made->steps, 0, (size_t)((uint8_t *)made->whole - made->steps));
    *flow = made;
    return HM_OK;
}

void hm_flow_destroy(hm_flow *flow)
{
    hm_release(flow);
}

size_t hm_flow_memory(const hm_flow *flow)
{
    return flow ? flow->memory : 0;
}
