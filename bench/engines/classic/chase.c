/* Shortest paths to the nearest target, by Dijkstra's method with a binary heap. */
#include <stdlib.h>
#include <string.h>

#include "engines/classic/classic.h"

static bool push(struct heap *heap, struct route path)
{
    if (heap->count == heap->capacity) {
        size_t capacity = 2 * heap->capacity + 1024;
        struct route *paths = realloc(heap->paths, capacity * sizeof *paths);
        if (!paths)
            return false;
        heap->paths = paths;
        heap->capacity = capacity;
    }
    size_t at = heap->count++;
    for (; at > 0 && path.length < heap->paths[(at - 1) / 2].length; at = (at - 1) / 2)
        heap->paths[at] = heap->paths[(at - 1) / 2];
    heap->paths[at] = path;
    return true;
}

static struct route pop(struct heap *heap)
{
    struct route *paths = heap->paths, shortest = paths[0], last = paths[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && paths[child + 1].length < paths[child].length;
        if (last.length <= paths[child].length)
            break;
        paths[at] = paths[child];
    }
    paths[at] = last;
    return shortest;
}

static hm_status spread(struct board *board, struct heap *heap, double *lengths)
{
    while (heap->count) {
        struct route path = pop(heap);
        if (path.length > lengths[path.y * board->width + path.x])
            continue;
        for (int direction = 0; direction < board->directions; direction++) {
            if (!board_allows(board, path.x, path.y, direction))
                continue;
            struct route longer = {0, path.straight + (direction < 4),
                                   path.diagonal + (direction >= 4), path.x + step_x[direction],
                                   path.y + step_y[direction]};
            longer.length = longer.straight + M_SQRT2 * longer.diagonal;
            int cell = longer.y * board->width + longer.x;
            uint8_t way_back = (uint8_t)(1 << (direction ^ 1));
            if (longer.length == lengths[cell]) {
                board->ways[cell] |= way_back;
            } else if (longer.length < lengths[cell]) {
                lengths[cell] = longer.length;
                board->ways[cell] = way_back;
                if (!push(heap, longer))
                    return HM_NO_MEMORY;
            }
        }
    }
    return HM_OK;
}

hm_status board_find_ways(struct board *board, const hm_job *job)
{
    size_t cells = board_cells(board);
    double *lengths = board->lengths;
    for (size_t cell = 0; cell < cells; cell++)
        lengths[cell] = INFINITY;
    memset(board->ways, 0, cells);

    struct heap heap = {board->heap.paths, 0, board->heap.capacity};
    hm_status status = HM_OK;
    for (size_t k = 0; k < job->targets && status == HM_OK; k++) {
        int32_t x = job->target_x[k], y = job->target_y[k];
        if (!board_is_free(board, x, y))
            status = HM_BLOCKED;
        else if (!push(&heap, (struct route){.x = x, .y = y}))
            status = HM_NO_MEMORY;
        else
            lengths[y * board->width + x] = 0;
    }
    if (status == HM_OK)
        status = spread(board, &heap, lengths);
    board->heap = heap;
    return status;
}
