/* Agents on the library: a grid, and an hm_crowd or, if they chase, a flow. */
#include "engines/library.h"
#include "workloads/crowds/crowds.h"

struct navigation {
    struct arena arena;
    hm_grid *cells;
    hm_flow *flow;
    uint8_t *held; /* a byte a cell, for exclusive agents */

    hm_crowd *crowd;   /* for a job of the kind "crowd", in place of those two */
    uint32_t *changed; /* room for the numbers of agents that the program has changed, */
    int32_t *x, *y;    /* and for their cells or goals */
};

static struct navigation *navigation_of(const void *library)
{
    return ((const struct library *)library)->own;
}

static size_t cell_count(const struct navigation *grid)
{
    return (size_t)hm_grid_width(grid->cells) * (size_t)hm_grid_height(grid->cells);
}

static hm_status aim(const struct library *library)
{
    const hm_job *job = library->job;
    const struct navigation *grid = library->own;
    if (job->policy != HM_POLICY_CHASE)
        return HM_UNSUPPORTED;
    return grid->crowd
               ? hm_crowd_set_targets(grid->crowd, job->targets, job->target_x, job->target_y)
               : hm_flow_build(grid->flow, job->targets, job->target_x, job->target_y);
}

/* Paths to targets that have not moved would be kept, unless the grid seems to have changed. */
static hm_status rebuild(void *engine)
{
    const struct library *library = engine;
    const struct navigation *grid = library->own;
    if (library->builds_afresh) {
        hm_grid_set_costs(grid->cells, NULL, 0);
        if (grid->crowd)
            hm_crowd_update(grid->crowd);
    }
    return aim(library);
}

static hm_status create_grid(const hm_mask *mask, const hm_job *job, hm_grid **grid)
{
    hm_grid_options options = HM_GRID_OPTIONS;
    options.backend = job->backend;
    options.cell = job->cell;
    options.directions = job->directions;
    options.corners = job->corners;
    options.clearance = job->clearance;
    return hm_grid_create(mask, &options, grid);
}

static hm_crowd_options crowd_options(const hm_job *job)
{
    hm_crowd_options options = HM_CROWD_OPTIONS;
    options.policy = job->policy;
    options.conflicts = job->conflicts;
    options.routes = job->routes;
    options.goals = (uint32_t)job->goals;
    options.seed = job->seed;
    return options;
}

uint64_t grid_crowd_memory(const hm_job *job)
{
    hm_crowd_options options = crowd_options(job);
    hm_mask *mask = NULL;
    hm_grid *grid = NULL;
    if (hm_mask_create(job->map.width, job->map.height, HM_FREE, &mask) == HM_OK)
        create_grid(mask, job, &grid);
    uint64_t bytes = hm_crowd_memory_for(grid, job->agents, &options);
    hm_grid_destroy(grid);
    hm_mask_destroy(mask);
    return bytes;
}

static hm_status prepare(void *engine)
{
    struct library *library = engine;
    struct navigation *grid = library->own;
    const hm_job *job = library->job;
    hm_status status = create_grid(library->mask, job, &grid->cells);
    hm_crowd_options options = crowd_options(job);
    TAKE(&grid->arena, grid->held, job->exclusive && !job->agents ? cell_count(grid) : 0);
    TAKE(&grid->arena, grid->changed, job->agents);
    TAKE(&grid->arena, grid->x, job->agents);
    TAKE(&grid->arena, grid->y, job->agents);
    if (grid->arena.failed)
        return HM_NO_MEMORY;
    if (status == HM_OK && job->agents)
        status = hm_crowd_create(grid->cells, job->agents, &options, &grid->crowd);
    else if (status == HM_OK && job->policy == HM_POLICY_CHASE)
        status = hm_flow_create(grid->cells, &grid->flow);
    return status == HM_OK && job->policy == HM_POLICY_CHASE ? aim(library) : status;
}

static void release(void *library)
{
    struct navigation *grid = navigation_of(library);
    arena_free(grid);
    hm_crowd_destroy(grid->crowd);
    hm_flow_destroy(grid->flow);
    hm_grid_destroy(grid->cells);
}

static hm_status follow(void *library, hm_box edited)
{
    (void)edited;
    const struct navigation *grid = navigation_of(library);
    hm_status status = hm_grid_update(grid->cells);
    return status == HM_OK && grid->crowd ? hm_crowd_update(grid->crowd) : status;
}

static size_t memory(const void *library)
{
    const struct navigation *grid = navigation_of(library);
    return hm_grid_memory(grid->cells) + (grid->held ? cell_count(grid) : 0);
}

static size_t flow_memory(const void *library)
{
    return hm_flow_memory(navigation_of(library)->flow) +
           hm_crowd_memory(navigation_of(library)->crowd);
}

const struct engine_part grid_part = {
    sizeof(struct navigation), prepare, release, rebuild, follow, memory, flow_memory};

/* Lists the agents whose cells differ from those that the crowd has, and counts them. */
static size_t list_changes(const struct navigation *grid, size_t count, const int32_t *x,
                           const int32_t *y, const int32_t *known_x, const int32_t *known_y)
{
    size_t changes = 0;
    if (!memcmp(x, known_x, count * sizeof *x) && !memcmp(y, known_y, count * sizeof *y))
        return 0;
    for (size_t agent = 0; agent < count; agent++) {
        if ((x[agent] ^ known_x[agent]) | (y[agent] ^ known_y[agent])) {
            grid->changed[changes] = (uint32_t)agent;
            grid->x[changes] = x[agent];
            grid->y[changes++] = y[agent];
        }
    }
    return changes;
}

static hm_status step_crowd(const struct library *library, const hm_batch *batch)
{
    const struct navigation *grid = library->own;
    int32_t *x = batch->answer[0], *y = batch->answer[1];
    hm_status status = HM_OK;
    if (batch->first_tick == 0) {
        hm_crowd_reset(grid->crowd);
        status = library->job->policy == HM_POLICY_CHASE ? aim(library) : HM_OK;
    }
    hm_crowd_state known = hm_crowd_read(grid->crowd);
    size_t changes = list_changes(grid, batch->count, x, y, known.x, known.y);
    if (status == HM_OK && changes)
        status = hm_crowd_place(grid->crowd, changes, grid->changed, grid->x, grid->y);
    changes = batch->goal_x ? list_changes(grid, batch->count, batch->goal_x, batch->goal_y,
                                           known.goal_x, known.goal_y)
                            : 0;
    if (status == HM_OK && changes)
        status = hm_crowd_set_goals(grid->crowd, changes, grid->changed, grid->x, grid->y);
    for (uint32_t tick = 0; status == HM_OK && tick < batch->ticks; tick++)
        status = hm_crowd_step(grid->crowd, NULL);
    if (status == HM_OK) {
        memcpy(x, known.x, batch->count * sizeof *x);
        memcpy(y, known.y, batch->count * sizeof *y);
    }
    return status;
}

hm_status grid_step(const struct library *library, hm_batch *batch)
{
    const struct navigation *grid = library->own;
    if (grid->crowd)
        return step_crowd(library, batch);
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

/* Has the agents join the crowd, copies out the cells around each, and sends them away. */
static hm_status copy_windows(struct library *library, const hm_batch *batch)
{
    enum { RADIUS = 5, WINDOW = (2 * RADIUS + 1) * (2 * RADIUS + 1) };
    hm_crowd *crowd = navigation_of(library)->crowd;
    uint8_t *walls = library_scratch(library, batch->count * 2 * WINDOW);
    if (!walls)
        return HM_NO_MEMORY;
    hm_status status =
        hm_crowd_place(crowd, batch->count, NULL, batch->answer[0], batch->answer[1]);
    if (status == HM_OK)
        status = hm_crowd_windows(crowd, batch->count, NULL, RADIUS, walls,
                                  walls + batch->count * WINDOW);
    return status == HM_OK ? hm_crowd_remove(crowd, batch->count, NULL) : status;
}

/* Copies each chaser's step out of the flow, and makes that step. */
hm_status grid_copy_steps(struct library *library, hm_batch *batch)
{
    const struct navigation *grid = library->own;
    const int32_t *x = batch->answer[0], *y = batch->answer[1];
    if (!grid->flow)
        return grid->crowd ? copy_windows(library, batch) : HM_UNSUPPORTED;
    float *cost = library_scratch(library, batch->count * (sizeof(float) + 1));
    if (!cost)
        return HM_NO_MEMORY;
    uint8_t *direction = (uint8_t *)(cost + batch->count);
    hm_status status = hm_flow_read(grid->flow, batch->count, x, y, direction, cost);
    for (size_t i = 0; status == HM_OK && i < batch->count; i++)
        hm_grid_move(grid->cells, direction[i], &(int32_t){x[i]}, &(int32_t){y[i]});
    return status;
}
