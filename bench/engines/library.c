/* libhitmask as an engine. */
#include <stdlib.h>
#include <string.h>

#include "engines/aid.h"
#include "engines/engine.h"

struct library;

enum need { MASK = 1, INDEX = 2, SPRITE = 4, WORKSPACE = 8, GRID = 16 };

struct call {
    const char *kind;
    hm_status (*run)(const struct library *library, hm_batch *batch);
    unsigned needs;
};

struct library {
    const hm_job *job;
    const struct call *call;
    bool has_radius;
    hm_plan *plan;
    hm_mask *mask, *sprite;
    hm_index *index;
    hm_workspace *workspace;
    hm_grid *grid;
    hm_flow *flow;
    uint8_t *held; /* a byte a cell, for exclusive agents */
};

static hm_status run_point(const struct library *library, hm_batch *batch)
{
    return hm_point(library->plan, library->mask, batch->count, batch->input[0], batch->input[1],
                    batch->answer[0]);
}

static hm_status run_circle_pair(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_circle_pair(library->plan, batch->count, &(hm_circles){in[0], in[1], in[2]},
                          &(hm_circles){in[3], in[4], in[5]}, batch->answer[0]);
}

static hm_status run_box_pair(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_box_pair(library->plan, batch->count, &(hm_boxes){in[0], in[1], in[2], in[3]},
                       &(hm_boxes){in[4], in[5], in[6], in[7]}, batch->answer[0]);
}

static hm_status run_circle(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_circle(library->plan, library->mask, library->index, batch->count, in[0], in[1],
                     in[2], batch->answer[0]);
}

static hm_status run_distance(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_distance(library->plan, library->mask, library->index, batch->count, in[0], in[1],
                       library->has_radius ? in[2] : NULL, batch->answer[0]);
}

static hm_status run_ray(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_ray(library->plan, library->mask, library->index, batch->count, in[0], in[1], in[2],
                  in[3], batch->answer[0]);
}

static hm_status run_cast(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_cast(library->plan, library->mask, library->index, batch->count, in[0], in[1], in[2],
                   in[3], in[4], batch->answer[0]);
}

static hm_status run_nearest(const struct library *library, hm_batch *batch)
{
    return hm_nearest(library->plan, library->mask, library->index, batch->count, batch->input[0],
                      batch->input[1], batch->answer[0], batch->answer[1], batch->answer[2]);
}

static hm_status run_overlap(const struct library *library, hm_batch *batch)
{
    return hm_overlap(library->plan, library->mask, library->sprite, batch->count, batch->input[0],
                      batch->input[1], batch->answer[0]);
}

static hm_status run_contacts(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_contacts(library->plan, library->workspace, batch->count,
                       &(hm_circles){in[0], in[1], in[2]}, batch->capacity, batch->answer[0],
                       batch->answer[1], &batch->found);
}

static hm_status run_agents(const struct library *library, hm_batch *batch)
{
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

static const struct call calls[] = {
    {"point", run_point, MASK},
    {"circle-pair", run_circle_pair, 0},
    {"box-pair", run_box_pair, 0},
    {"circle", run_circle, MASK | INDEX},
    {"distance", run_distance, MASK | INDEX},
    {"ray", run_ray, MASK | INDEX},
    {"cast", run_cast, MASK | INDEX},
    {"nearest", run_nearest, MASK | INDEX},
    {"overlap", run_overlap, MASK | SPRITE},
    {"contacts", run_contacts, WORKSPACE},
    {"agents", run_agents, MASK | GRID},
};

static hm_status build_mask(hm_picture picture, hm_fill outside, hm_mask **mask)
{
    return hm_mask_from_bytes(picture.pixels, picture.width, picture.height, picture.width, outside,
                              mask);
}

static hm_status build_index(struct library *library)
{
    hm_index_options options = HM_INDEX_OPTIONS;
    options.backend = library->job->backend;
    options.rays = library->call->run == run_ray && library->job->method == HM_METHOD_EXACT;
    return hm_index_create(library->mask, &options, &library->index);
}

static hm_status build_flow(struct library *library)
{
    const hm_job *job = library->job;
    return hm_flow_build(library->flow, job->targets, job->target_x, job->target_y);
}

static size_t cell_count(const hm_grid *grid)
{
    return (size_t)hm_grid_width(grid) * (size_t)hm_grid_height(grid);
}

static hm_status prepare_agents(struct library *library)
{
    const hm_job *job = library->job;
    hm_grid_options options = HM_GRID_OPTIONS;
    options.backend = job->backend;
    options.cell = job->cell;
    options.directions = job->directions;
    options.corners = job->corners;
    hm_status status = hm_grid_create(library->mask, &options, &library->grid);
    if (status != HM_OK)
        return status;
    if (job->exclusive) {
        library->held = calloc(cell_count(library->grid), 1);
        if (!library->held)
            return HM_NO_MEMORY;
    }
    if (job->policy != HM_POLICY_CHASE)
        return HM_OK;
    status = hm_flow_create(library->grid, &library->flow);
    return status == HM_OK ? build_flow(library) : status;
}

static hm_status prepare_queries(struct library *library)
{
    const hm_job *job = library->job;
    unsigned needs = library->call->needs;
    hm_plan_options options = HM_PLAN_OPTIONS;
    options.backend = job->backend;
    options.method = job->method;
    options.samples = job->samples;
    options.step = job->step;
    options.reach = job->reach;
    hm_status status = hm_plan_create(&options, &library->plan);
    if (status == HM_OK && needs & SPRITE)
        status = build_mask(job->sprite, HM_FREE, &library->sprite);
    if (status == HM_OK && needs & WORKSPACE)
        status = hm_workspace_create(0, &library->workspace);
    /* An empty batch shows whether the query accepts the plan. */
    if (status == HM_OK)
        status = library->call->run(library, &(hm_batch){.size = sizeof(hm_batch)});
    if (status == HM_OK && needs & INDEX && job->index)
        status = build_index(library);
    return status;
}

static void release(void *state)
{
    struct library *library = state;
    if (!library)
        return;
    free(library->held);
    hm_flow_destroy(library->flow);
    hm_grid_destroy(library->grid);
    hm_workspace_destroy(library->workspace);
    hm_index_destroy(library->index);
    hm_mask_destroy(library->sprite);
    hm_mask_destroy(library->mask);
    hm_plan_destroy(library->plan);
    free(library);
}

static hm_status prepare(const hm_job *job, void **state)
{
    const struct call *call = calls, *end = calls + sizeof calls / sizeof *calls;
    while (call < end && strcmp(call->kind, job->kind) != 0)
        call++;
    if (call == end)
        return HM_UNSUPPORTED;

    struct library *library = malloc(sizeof *library);
    if (!library)
        return HM_NO_MEMORY;
    *library = (struct library){job, call, .has_radius = strcmp(job->shape, "circle") == 0};
    hm_status status = HM_OK;
    if (call->needs & MASK)
        status = build_mask(job->map, job->outside, &library->mask);
    if (status == HM_OK)
        status = call->needs & GRID ? prepare_agents(library) : prepare_queries(library);
    if (status == HM_OK)
        *state = library;
    else
        release(library);
    return status;
}

static hm_status run(void *state, hm_batch *batch)
{
    const struct library *library = state;
    return library->call->run(library, batch);
}

hm_mask *library_mask(void *state)
{
    const struct library *library = state;
    return library->mask;
}

hm_status library_repair(void *state)
{
    struct library *library = state;
    if (library->index)
        return hm_index_update(library->index);
    hm_status status = library->grid ? hm_grid_update(library->grid) : HM_OK;
    return status == HM_OK && library->flow ? build_flow(library) : status;
}

hm_status library_rebuild_aid(void *state)
{
    struct library *library = state;
    if (library->flow)
        return build_flow(library);
    if (!library->index)
        return HM_UNSUPPORTED;
    hm_index_destroy(library->index);
    return build_index(library);
}

size_t library_aid_memory(const void *state)
{
    const struct library *library = state;
    return hm_index_memory(library->index) + hm_flow_memory(library->flow);
}

static size_t memory(const void *state)
{
    const struct library *library = state;
    return hm_mask_memory(library->mask) + hm_mask_memory(library->sprite) +
           hm_workspace_memory(library->workspace) + hm_grid_memory(library->grid) +
           (library->held ? cell_count(library->grid) : 0) + library_aid_memory(library);
}

const hm_plugin library_engine = {HM_PLUGIN_VERSION, "library", prepare, run,
                                  release,           memory,    NULL};
