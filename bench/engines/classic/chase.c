/* Shortest paths to the nearest target, by Dijkstra's method with a binary heap. */
#include <stdlib.h>
#include <string.h>

#include "engines/classic/classic.h"

static bool push(struct heap *heap, struct route route)
{
    if (heap->count == heap->capacity) {
        size_t capacity = 2 * heap->capacity + 1024;
        struct route *routes = realloc(heap->routes, capacity * sizeof *routes);
        if (!routes)
            return false;
        heap->routes = routes;
        heap->capacity = capacity;
    }
    size_t at = heap->count++;
    for (; at > 0 && route.length < heap->routes[(at - 1) / 2].length; at = (at - 1) / 2)
        heap->routes[at] = heap->routes[(at - 1) / 2];
    heap->routes[at] = route;
    return true;
}

static struct route pop(struct heap *heap)
{
    struct route *routes = heap->routes, shortest = routes[0], last = routes[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && routes[child + 1].length < routes[child].length;
        if (last.length <= routes[child].length)
            break;
        routes[at] = routes[child];
    }
    routes[at] = last;
    return shortest;
}

static hm_status spread(struct board *board, struct heap *heap, double *lengths)
{
    while (heap->count) {
        struct route route = pop(heap);
        if (route.length > lengths[route.y * board->width + route.x])
            continue;
        for (int direction = 0; direction < board->directions; direction++) {
            if (!board_allows(board, route.x, route.y, direction))
                continue;
            struct route longer = {0, route.straight + (direction < 4),
                                   route.diagonal + (direction >= 4), route.x + step_x[direction],
                                   route.y + step_y[direction]};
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

    struct heap heap = {board->heap.routes, 0, board->heap.capacity};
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
