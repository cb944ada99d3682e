/* Agents on the library: a grid, with an hm_crowd for a job of the kind "crowd", and otherwise a
 * flow if they chase. */
#include "engines/library.h"
#include "workloads/crowds/crowds.h"

static hm_status aim(const struct library *library)
{
    const hm_job *job = library->job;
    if (job->policy != HM_POLICY_CHASE)
        return HM_UNSUPPORTED;
    return library->crowd
               ? hm_crowd_set_targets(library->crowd, job->targets, job->target_x, job->target_y)
               : hm_flow_build(library->flow, job->targets, job->target_x, job->target_y);
}

/* Paths to targets that have not moved would be kept, unless the grid seems to have changed. */
static hm_status rebuild(void *engine)
{
    const struct library *library = engine;
    if (library->builds_afresh) {
        hm_grid_set_costs(library->grid, NULL, 0);
        if (library->crowd)
            hm_crowd_update(library->crowd);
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
    const hm_job *job = library->job;
    hm_status status = create_grid(library->mask, job, &library->grid);
    hm_crowd_options options = crowd_options(job);
    struct arena *arena = &library->arena;
    if (job->exclusive && !job->agents)
        library->held_bytes =
            (size_t)hm_grid_width(library->grid) * (size_t)hm_grid_height(library->grid);
    TAKE(arena, library->held, library->held_bytes);
    TAKE(arena, library->changed, job->agents);
    TAKE(arena, library->changed_x, job->agents);
    TAKE(arena, library->changed_y, job->agents);
    if (arena->failed)
        return HM_NO_MEMORY;
    if (status == HM_OK && job->agents)
        status = hm_crowd_create(library->grid, job->agents, &options, &library->crowd);
    else if (status == HM_OK && job->policy == HM_POLICY_CHASE)
        status = hm_flow_create(library->grid, &library->flow);
    return status == HM_OK && job->policy == HM_POLICY_CHASE ? aim(library) : status;
}

const struct engine_part grid_part = {.prepare = prepare, .rebuild = rebuild};

/* Lists the agents whose cells differ from those that the crowd has, and counts them. */
static size_t list_changes(const struct library *library, size_t count, const int32_t *x,
                           const int32_t *y, const int32_t *known_x, const int32_t *known_y)
{
    size_t changes = 0;
    if (!memcmp(x, known_x, count * sizeof *x) && !memcmp(y, known_y, count * sizeof *y))
        return 0;
    for (size_t agent = 0; agent < count; agent++) {
        if ((x[agent] ^ known_x[agent]) | (y[agent] ^ known_y[agent])) {
            library->changed[changes] = (uint32_t)agent;
            library->changed_x[changes] = x[agent];
            library->changed_y[changes++] = y[agent];
        }
    }
    return changes;
}

static hm_status step_crowd(const struct library *library, const hm_batch *batch)
{
    int32_t *x = batch->answer[0], *y = batch->answer[1];
    hm_status status = HM_OK;
    if (batch->first_tick == 0) {
        hm_crowd_reset(library->crowd);
        status = library->job->policy == HM_POLICY_CHASE ? aim(library) : HM_OK;
    }
    hm_crowd_state known = hm_crowd_read(library->crowd);
    size_t changes = list_changes(library, batch->count, x, y, known.x, known.y);
    if (status == HM_OK && changes)
        status = hm_crowd_place(library->crowd, changes, library->changed, library->changed_x,
                                library->changed_y);
    changes = batch->goal_x ? list_changes(library, batch->count, batch->goal_x, batch->goal_y,
                                           known.goal_x, known.goal_y)
                            : 0;
    if (status == HM_OK && changes)
        status = hm_crowd_set_goals(library->crowd, changes, library->changed, library->changed_x,
                                    library->changed_y);
    for (uint32_t tick = 0; status == HM_OK && tick < batch->ticks; tick++)
        status = hm_crowd_step(library->crowd, NULL);
    if (status == HM_OK) {
        memcpy(x, known.x, batch->count * sizeof *x);
        memcpy(y, known.y, batch->count * sizeof *y);
    }
    return status;
}

hm_status grid_step(const struct library *library, hm_batch *batch)
{
    if (library->crowd)
        return step_crowd(library, batch);
    hm_step_options options = HM_STEP_OPTIONS;
    options.policy = library->job->policy;
    options.seed = library->job->seed;
    options.first_tick = batch->first_tick;
    options.ticks = batch->ticks;
    options.first_agent = (uint32_t)batch->first;
    options.flow = library->flow;
    options.exclusive = library->held;
    return hm_agents_step(library->grid, &options, batch->count, batch->answer[0], batch->answer[1],
                          batch->answer[2]);
}

/* Has the agents join the crowd, copies out the cells around each, and sends them away. */
static hm_status copy_windows(struct library *library, const hm_batch *batch)
{
    enum { RADIUS = 5, WINDOW = (2 * RADIUS + 1) * (2 * RADIUS + 1) };
    hm_crowd *crowd = library->crowd;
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
    const int32_t *x = batch->answer[0], *y = batch->answer[1];
    if (!library->flow)
        return library->crowd ? copy_windows(library, batch) : HM_UNSUPPORTED;
    float *cost = library_scratch(library, batch->count * (sizeof(float) + 1));
    if (!cost)
        return HM_NO_MEMORY;
    uint8_t *direction = (uint8_t *)(cost + batch->count);
    hm_status status = hm_flow_read(library->flow, batch->count, x, y, direction, cost);
    for (size_t i = 0; status == HM_OK && i < batch->count; i++)
        hm_grid_move(library->grid, direction[i], &(int32_t){x[i]}, &(int32_t){y[i]});
    return status;
}
