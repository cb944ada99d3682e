/* libhitmask as an engine. */
#include "engines/library.h"

#include <stdlib.h>

#include "engines/engine.h"
#include "model/picture.h"

static bool wants_ray_index(const struct library *library)
{
    return library->kind->needs & NEEDS_RAY_INDEX && library->job->method == HM_METHOD_EXACT;
}

static hm_status build_index(struct library *library)
{
    hm_index_options options = HM_INDEX_OPTIONS;
    options.backend = library->job->backend;
    options.rays = wants_ray_index(library);
    return hm_index_create(library->mask, &options, &library->index);
}

static hm_status prepare_plan(struct library *library)
{
    const hm_job *job = library->job;
    unsigned needs = library->kind->needs;
    hm_plan_options options = HM_PLAN_OPTIONS;
    options.backend = job->backend;
    options.method = job->method;
    options.samples = job->samples;
    options.step = job->step;
    options.reach = job->reach;
    options.slides = job->slides;
    options.climb = job->climb;
    options.points = job->points.count;
    options.point_x = job->points.x;
    options.point_y = job->points.y;
    hm_status status = hm_plan_create(&options, &library->plan);
    if (status == HM_OK && needs & NEEDS_SPRITE)
        status = picture_mask(job->sprite, HM_FREE, &library->sprite);
    if (status == HM_OK && job->platforms.pixels)
        status = picture_mask(job->platforms, HM_FREE, &library->platforms);
    if (status == HM_OK && needs & NEEDS_FOOTPRINT)
        status = hm_polygon_create((size_t)job->footprint.count, job->footprint.x, job->footprint.y,
                                   &library->footprint);
    TAKE(&library->arena, library->beam_angles, library->kind->width ? (size_t)job->beams : 0);
    for (int32_t k = 0; library->beam_angles && k < job->beams; k++)
        library->beam_angles[k] = (float)beam_angle(job, k);
    if (library->arena.failed)
        return HM_NO_MEMORY;
    if (status == HM_OK && needs & NEEDS_WORKSPACE)
        status = hm_workspace_create(0, &library->workspace);
    /* An empty batch shows whether the query accepts the plan. */
    if (status == HM_OK)
        status = library->kind->library(library, &(hm_batch){.size = sizeof(hm_batch)});
    if (status != HM_OK || !(needs & NEEDS_INDEX) || !job->index)
        return status;
    const struct library *shared = job->shared;
    library->borrows_index =
        shared && shared->index && (wants_ray_index(shared) || !wants_ray_index(library));
    if (!library->borrows_index)
        return build_index(library);
    library->index = shared->index;
    return HM_OK;
}

static void release(void *state)
{
    struct library *library = state;
    hm_crowd_destroy(library->crowd);
    hm_flow_destroy(library->flow);
    hm_grid_destroy(library->grid);
    arena_free(&library->arena);
    hm_workspace_destroy(library->workspace);
    if (!library->borrows_index)
        hm_index_destroy(library->index);
    hm_polygon_destroy(library->footprint);
    hm_mask_destroy(library->sprite);
    hm_mask_destroy(library->platforms);
    if (!library->borrows_mask)
        hm_mask_destroy(library->mask);
    hm_plan_destroy(library->plan);
    free(library);
}

static hm_status prepare(const hm_job *job, void **state)
{
    const struct kind *kind = kind_of_job(job);
    if (!kind)
        return HM_UNSUPPORTED;
    struct library *library = malloc(sizeof *library);
    if (!library)
        return HM_NO_MEMORY;
    *library = (struct library){job, kind, .borrows_mask = job->shared};
    hm_status status = HM_OK;
    if (job->shared)
        library->mask = ((struct library *)job->shared)->mask;
    else if (kind->needs & NEEDS_MAP)
        status = picture_mask(job->map, job->outside, &library->mask);
    if (status == HM_OK)
        status = kind->library_part ? kind->library_part->prepare(library) : prepare_plan(library);
    if (status == HM_OK)
        *state = library;
    else
        release(library);
    return status;
}

static hm_status run(void *state, hm_batch *batch)
{
    const struct library *library = state;
    return library->kind->library(library, batch);
}

static hm_status rebuild(void *state)
{
    struct library *library = state;
    if (library->kind->library_part)
        return library->kind->library_part->rebuild(library);
    if (!library->index || library->borrows_index)
        return HM_UNSUPPORTED;
    hm_index_destroy(library->index);
    return build_index(library);
}

static hm_status make_edit(void *state, const hm_edit *edit)
{
    const struct library *library = state;
    hm_box box = edit->box;
    if (!library->mask || library->borrows_mask)
        return HM_OK;
    if (edit->shape == HM_EDIT_DISC)
        return hm_mask_fill_disc(library->mask, edit->x, edit->y, edit->r, edit->fill);
    if (edit->shape == HM_EDIT_BOX)
        return box.width == 1 && box.height == 1
                   ? hm_mask_fill_pixel(library->mask, box.x, box.y, edit->fill)
                   : hm_mask_fill_box(library->mask, box, edit->fill);
    hm_mask *shape;
    hm_status status =
        hm_mask_from_bytes(edit->pixels, box.width, box.height, edit->stride, HM_SOLID, &shape);
    if (status == HM_OK)
        status = hm_mask_fill_mask(library->mask, shape, box.x, box.y, edit->fill);
    hm_mask_destroy(shape);
    return status;
}

static hm_status repair(void *state)
{
    const struct library *library = state;
    if (library->index)
        return hm_index_update(library->index);
    hm_status status = library->grid ? hm_grid_update(library->grid) : HM_OK;
    return status == HM_OK && library->crowd ? hm_crowd_update(library->crowd) : status;
}

static size_t index_memory(const void *state)
{
    const struct library *library = state;
    return (library->borrows_index ? 0 : hm_index_memory(library->index)) +
           hm_flow_memory(library->flow) + hm_crowd_memory(library->crowd);
}

static size_t memory(const void *state)
{
    const struct library *library = state;
    return (library->borrows_mask ? 0 : hm_mask_memory(library->mask)) +
           hm_mask_memory(library->sprite) + hm_mask_memory(library->platforms) +
           hm_workspace_memory(library->workspace) + hm_grid_memory(library->grid) +
           library->held_bytes + index_memory(library);
}

const hm_plugin library_engine = {HM_PLUGIN_VERSION, "library", prepare, run,
                                  release,           memory,    NULL,    rebuild,
                                  index_memory,      make_edit, repair};
