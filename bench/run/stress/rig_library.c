/* libhitmask, used as a game uses it. */
#include <stdlib.h>

#include "run/stress/rig.h"

struct world {
    const hm_job *crowd;
    hm_mask *mask;
    hm_mask *original; /* to restart from; the harness's own, so its memory does not count */
    hm_index *index;
    hm_plan *walls_plan, *distance_plan, *contacts_plan;
    hm_workspace *workspace;
    hm_grid *grid;
    hm_flow *flow;
    uint8_t *held; /* a byte a cell, for exclusive agents */
};

static hm_status run_step(void *state, hm_batch *batch)
{
    const struct world *world = state;
    hm_step_options options = HM_STEP_OPTIONS;
    options.policy = world->crowd->policy;
    options.seed = world->crowd->seed;
    options.first_tick = batch->first_tick;
    options.first_agent = (uint32_t)batch->first;
    options.flow = world->flow;
    options.exclusive = world->held;
    return hm_agents_step(world->grid, &options, batch->count, batch->answer[0], batch->answer[1],
                          batch->answer[2]);
}

static hm_status run_walls(void *state, hm_batch *batch)
{
    const struct world *world = state;
    return hm_circle(world->walls_plan, world->mask, world->index, batch->count, batch->input[0],
                     batch->input[1], batch->input[2], batch->answer[0]);
}

static hm_status run_distance(void *state, hm_batch *batch)
{
    const struct world *world = state;
    return hm_distance(world->distance_plan, world->mask, world->index, batch->count,
                       batch->input[0], batch->input[1], batch->input[2], batch->answer[0]);
}

static hm_status run_contacts(void *state, hm_batch *batch)
{
    const struct world *world = state;
    hm_circles circles = {batch->input[0], batch->input[1], batch->input[2]};
    return hm_contacts(world->contacts_plan, world->workspace, batch->count, &circles,
                       batch->capacity, batch->answer[0], batch->answer[1], &batch->found);
}

static const hm_plugin step_engine = {.run = run_step}, walls_engine = {.run = run_walls},
                       distance_engine = {.run = run_distance},
                       contacts_engine = {.run = run_contacts};

static hm_status make_mask(const hm_job *job, hm_mask **mask)
{
    return hm_mask_from_bytes(job->map.pixels, job->map.width, job->map.height, job->map.width,
                              job->outside, mask);
}

static hm_status open_terrain(struct world *world, const struct rig *rig)
{
    const struct scene *scene = rig->level->scene;
    if (scene->stages == 1u << STAGE_CONTACTS)
        return HM_OK;
    hm_status status = make_mask(&rig->walls.job, &world->mask);
    if (status == HM_OK && scene->craters)
        status = make_mask(&rig->walls.job, &world->original);
    bool queried = scene_has(scene, STAGE_WALLS) || scene_has(scene, STAGE_DISTANCE);
    if (status != HM_OK || !queried || !scene->indexed)
        return status;
    hm_index_options options = HM_INDEX_OPTIONS;
    options.backend = rig->walls.job.backend;
    return hm_index_create(world->mask, &options, &world->index);
}

static size_t cell_count(const hm_grid *grid)
{
    return (size_t)hm_grid_width(grid) * (size_t)hm_grid_height(grid);
}

static hm_status open_grid(struct world *world)
{
    const hm_job *job = world->crowd;
    hm_grid_options options = {sizeof options, job->backend, job->cell, job->directions,
                               job->corners};
    hm_status status = hm_grid_create(world->mask, &options, &world->grid);
    if (status == HM_OK && job->exclusive) {
        world->held = calloc(cell_count(world->grid), 1);
        status = world->held ? HM_OK : HM_NO_MEMORY;
    }
    return status == HM_OK && job->targets ? hm_flow_create(world->grid, &world->flow) : status;
}

static hm_status make_plan(const hm_job *job, hm_plan **plan)
{
    hm_plan_options options = {sizeof options, job->backend, job->method,
                               job->samples,   job->step,    job->reach};
    return hm_plan_create(&options, plan);
}

static hm_status open_rig(struct rig *rig)
{
    const struct scene *scene = rig->level->scene;
    struct world *world = rig->state = allocate(1, sizeof *world);
    world->crowd = &rig->step.job;
    rig->step.engine = &step_engine;
    rig->walls.engine = &walls_engine;
    rig->distance.engine = &distance_engine;
    rig->contacts.engine = &contacts_engine;
    rig->step.state = rig->walls.state = rig->distance.state = rig->contacts.state = world;

    hm_status status = open_terrain(world, rig);
    if (status == HM_OK)
        status = make_plan(&rig->walls.job, &world->walls_plan);
    if (status == HM_OK)
        status = make_plan(&rig->distance.job, &world->distance_plan);
    if (status == HM_OK)
        status = make_plan(&rig->contacts.job, &world->contacts_plan);
    if (status == HM_OK && scene_has(scene, STAGE_CONTACTS))
        status = hm_workspace_create(rig->level->crowd.count, &world->workspace);
    return status == HM_OK && scene_has(scene, STAGE_STEP) ? open_grid(world) : status;
}

static void close_rig(struct rig *rig)
{
    struct world *world = rig->state;
    free(world->held);
    hm_flow_destroy(world->flow);
    hm_grid_destroy(world->grid);
    hm_workspace_destroy(world->workspace);
    hm_plan_destroy(world->contacts_plan);
    hm_plan_destroy(world->distance_plan);
    hm_plan_destroy(world->walls_plan);
    hm_index_destroy(world->index);
    hm_mask_destroy(world->original);
    hm_mask_destroy(world->mask);
    free(world);
}

static hm_status repair(struct world *world)
{
    hm_status status = world->index ? hm_index_update(world->index) : HM_OK;
    return status == HM_OK && world->grid ? hm_grid_update(world->grid) : status;
}

/* Each crater is repaired as it is dug, so that the cost stays local however far apart they are. */
static hm_status dig(struct rig *rig)
{
    const struct level *level = rig->level;
    struct world *world = rig->state;
    hm_status status = HM_OK;
    for (int k = 0; status == HM_OK && k < level->scene->craters; k++) {
        struct pixel at = level->craters[k];
        status = hm_mask_fill_disc(world->mask, (float)at.x + 0.5f, (float)at.y + 0.5f,
                                   (float)level->scene->crater_radius, HM_FREE);
        if (status == HM_OK)
            status = repair(world);
    }
    return status;
}

static hm_status aim(struct rig *rig)
{
    const struct level *level = rig->level;
    struct world *world = rig->state;
    return hm_flow_build(world->flow, level->targets, level->target_x, level->target_y);
}

static hm_status restart(struct rig *rig)
{
    struct world *world = rig->state;
    hm_status status = hm_mask_fill_mask(world->mask, world->original, 0, 0, HM_SOLID);
    return status == HM_OK ? repair(world) : status;
}

static size_t memory(const struct rig *rig)
{
    const struct world *world = rig->state;
    return hm_mask_memory(world->mask) + hm_index_memory(world->index) +
           hm_workspace_memory(world->workspace) + hm_grid_memory(world->grid) +
           hm_flow_memory(world->flow) + (world->held ? cell_count(world->grid) : 0);
}

const struct rig_methods library_rig = {open_rig, close_rig, dig, aim, restart, memory};
