/* Allocates and grows the working memory of hm_contacts. */
#include "workspace.h"

#include "memory.h"

static struct circle_columns columns_at(void *block, const size_t offsets[4])
{
    return (struct circle_columns){array_at(block, offsets[0]), array_at(block, offsets[1]),
                                   array_at(block, offsets[2]), array_at(block, offsets[3])};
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

    uint64_t size = 0;
    size_t scattered = reserve(&size, circles * sizeof(struct circle));
    size_t starts = reserve(&size, (bucket_count(circles) + 2) * sizeof(uint32_t));
    size_t columns[9];
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        columns[i] = reserve(&size, circles * sizeof(float));
    void *block = hm_allocate(size);
    if (!block)
        return HM_NO_MEMORY;
    hm_release(workspace->block);
    *workspace = (hm_workspace){
        .capacity = circles,
        .memory = (size_t)size,
        .block = block,
        .by_class = columns_at(block, columns),
        .scattered = array_at(block, scattered),
        .sorted = columns_at(block, columns + 4),
        .buckets = array_at(block, columns[8]),
        .starts = array_at(block, starts),
    };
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
