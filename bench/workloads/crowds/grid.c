/* Agents on the library: a grid, and a flow if they chase. */
#include <stdlib.h>

#include "engines/library.h"
#include "workloads/crowds/crowds.h"

struct grid {
    hm_grid *cells;
    hm_flow *flow;
    uint8_t *held; /* a byte a cell, for exclusive agents */
};

static struct grid *grid_of(const void *library)
{
    return ((const struct library *)library)->own;
}

static size_t cell_count(const struct grid *grid)
{
    return (size_t)hm_grid_width(grid->cells) * (size_t)hm_grid_height(grid->cells);
}

static hm_status build_flow(void *library)
{
    const hm_job *job = ((struct library *)library)->job;
    hm_flow *flow = grid_of(library)->flow;
    return flow ? hm_flow_build(flow, job->targets, job->target_x, job->target_y) : HM_UNSUPPORTED;
}

static hm_status prepare(void *engine)
{
    struct library *library = engine;
    struct grid *grid = library->own;
    const hm_job *job = library->job;
    hm_grid_options options = HM_GRID_OPTIONS;
    options.backend = job->backend;
    options.cell = job->cell;
    options.directions = job->directions;
    options.corners = job->corners;
    options.clearance = job->clearance;
    hm_status status = hm_grid_create(library->mask, &options, &grid->cells);
    if (status == HM_OK && job->exclusive && !(grid->held = calloc(cell_count(grid), 1)))
        return HM_NO_MEMORY;
    if (status != HM_OK || job->policy != HM_POLICY_CHASE)
        return status;
    status = hm_flow_create(grid->cells, &grid->flow);
    return status == HM_OK ? build_flow(library) : status;
}

static void release(void *library)
{
    struct grid *grid = grid_of(library);
    free(grid->held);
    hm_flow_destroy(grid->flow);
    hm_grid_destroy(grid->cells);
}

static hm_status follow(void *library, hm_box edited)
{
    (void)edited;
    return hm_grid_update(grid_of(library)->cells);
}

static size_t memory(const void *library)
{
    const struct grid *grid = grid_of(library);
    return hm_grid_memory(grid->cells) + (grid->held ? cell_count(grid) : 0);
}

static size_t flow_memory(const void *library)
{
    return hm_flow_memory(grid_of(library)->flow);
}

const struct engine_part grid_part = {
    sizeof(struct grid), prepare, release, build_flow, follow, memory, flow_memory};

hm_status grid_step(const struct library *library, hm_batch *batch)
{
    const struct grid *grid = library->own;
    hm_step_options options = HM_STEP_OPTIONS;
    options.policy = library->job->policy;
    options.seed = library->job->seed;
    options.first_tick = batch->first_tick;
    options.ticks = batch->ticks;
    options.first_agent = (uint32_t)batch->first;
    options.flow = grid->flow;
    options.exclusive = grid->held;
    return hm_agents_step(grid->cells, &options, batch->count, batch->answer[0], batch->answer[1],
                          batch->answer[2]);
}

/* Copies each chaser's step out of the flow, and makes that step. */
hm_status grid_copy_steps(struct library *library, hm_batch *batch)
{
    const struct grid *grid = library->own;
    const int32_t *x = batch->answer[0], *y = batch->answer[1];
    if (!grid->flow)
        return HM_UNSUPPORTED;
    float *cost = library_scratch(library, batch->count * (sizeof(float) + 1));
    if (!cost)
        return HM_NO_MEMORY;
    uint8_t *direction = (uint8_t *)(cost + batch->count);
    hm_status status = hm_flow_read(grid->flow, batch->count, x, y, direction, cost);
    for (size_t i = 0; status == HM_OK && i < batch->count; i++)
        hm_grid_move(grid->cells, direction[i], &(int32_t){x[i]}, &(int32_t){y[i]});
    return status;
}

hm_status grid_read_flow(const struct library *library, const struct batch *crowd)
{
    return hm_flow_read(grid_of(library)->flow, crowd->count, crowd->answer[0], crowd->answer[1],
                        crowd->answer[2], NULL);
}
