/* Allocates and grows the working memory of hm_contacts. */
#include "workspace.h"

#include "memory.h"

static struct circle_columns lay_columns(struct layout *layout, size_t count)
{
    struct circle_columns columns;
    LAY_ARRAY(layout, columns.x, count);
    LAY_ARRAY(layout, columns.y, count);
    LAY_ARRAY(layout, columns.r, count);
    LAY_ARRAY(layout, columns.row, count);
    return columns;
}

static hm_workspace lay_out_workspace(size_t circles, void *block)
{
    hm_workspace workspace = {.capacity = circles, .block = block};
    struct layout layout = {block, 0};
    LAY_ARRAY(&layout, workspace.scattered, circles);
    LAY_ARRAY(&layout, workspace.starts, bucket_count(circles) + 2);
    workspace.by_class = lay_columns(&layout, circles);
    workspace.sorted = lay_columns(&layout, circles);
    LAY_ARRAY(&layout, workspace.buckets, circles);
    workspace.memory = (size_t)layout.size;
    return workspace;
}

hm_status hm_workspace_reserve(hm_workspace *workspace, size_t circles)
{
    if (circles > HM_MAX_CIRCLES)
        return HM_OVER_LIMIT;
    if (circles <= workspace->capacity)
        return HM_OK;
    /* A crowd that grows by one a frame should not allocate every frame. */
    size_t grown = workspace->capacity + workspace->capacity / 2;
    if (circles < grown)
        circles = grown < HM_MAX_CIRCLES ? grown : HM_MAX_CIRCLES;
    void *block = hm_allocate(lay_out_workspace(circles, NULL).memory);
    if (!block)
        return HM_NO_MEMORY;
    hm_release(workspace->block);
    *workspace = lay_out_workspace(circles, block);
    return HM_OK;
}

hm_status hm_workspace_create(size_t circles, hm_workspace **workspace)
{
    if (!workspace)
        return HM_BAD_ARGUMENT;
    *workspace = NULL;
    hm_workspace *made = hm_allocate(sizeof *made);
    if (!made)
        return HM_NO_MEMORY;
    *made = (hm_workspace){0};
    hm_status status = hm_workspace_reserve(made, circles);
    if (status == HM_OK)
        *workspace = made;
    else
        hm_release(made);
    return status;
}

void hm_workspace_destroy(hm_workspace *workspace)
{
    if (workspace)
        hm_release(workspace->block);
    hm_release(workspace);
}

size_t hm_workspace_memory(const hm_workspace *workspace)
{
    return workspace ? sizeof *workspace + workspace->memory : 0;
}
