/* The cells that classic's agents walk on, and the shortest paths from them to the nearest target,
 * by Dijkstra's method with a binary heap. */
#include <stdlib.h>
#include <string.h>

#include "model/picture.h"
#include "workloads/crowds/board.h"
#include "workloads/crowds/crowds.h"
#include "workloads/crowds/pibt.h"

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

unsigned board_stand(const struct board *board, int x, int y)
{
    if (board_is_free(board, x, y))
        return 1u << STAY;
    unsigned ways = 0;
    for (int way = 0; way < board->directions && board_has(board, x, y); way++)
        ways |= (unsigned)board_is_free(board, x + step_x[way], y + step_y[way]) << way;
    return ways;
}

static hm_status find_ways(struct board *board, const hm_job *job)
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
        status = board_has(board, x, y) ? HM_OK : HM_BLOCKED;
        for (unsigned ways = board_stand(board, x, y); ways && status == HM_OK; ways &= ways - 1) {
            struct route end = {.x = x + step_x[__builtin_ctz(ways)],
                                .y = y + step_y[__builtin_ctz(ways)]};
            lengths[end.y * board->width + end.x] = 0;
            status = push(&heap, end) ? HM_OK : HM_NO_MEMORY;
        }
    }
    if (status == HM_OK)
        status = spread(board, &heap, lengths);
    board->heap = heap;
    return status;
}

uint8_t board_read_way(const struct board *board, int x, int y)
{
    if (board_is_free(board, x, y)) {
        unsigned ways = board->ways[y * board->width + x];
        return ways ? (uint8_t)__builtin_ctz(ways) : HM_NO_DIRECTION;
    }
    uint8_t way_out = HM_NO_DIRECTION;
    double shortest = INFINITY;
    for (int direction = 0; direction < board->directions; direction++) {
        int to_x = x + step_x[direction], to_y = y + step_y[direction];
        if (!board_is_free(board, to_x, to_y))
            continue;
        double length = board->lengths[to_y * board->width + to_x] + (direction < 4 ? 1 : M_SQRT2);
        if (length < shortest - 1e-9) { /* equal sums can differ in their last bits */
            shortest = length;
            way_out = (uint8_t)direction;
        }
    }
    return way_out;
}

hm_status board_build(struct board *board, const hm_job *job, hm_picture map)
{
    *board = (struct board){0};
    if (job->cell < 1 || (job->directions != 4 && job->directions != 8) ||
        (job->policy > HM_POLICY_CHASE && job->policy != HM_POLICY_SEEK))
        return HM_BAD_ARGUMENT;
    board->width = (map.width - 1) / job->cell + 1;
    board->height = (map.height - 1) / job->cell + 1;
    board->directions = job->directions;
    board->corners_block = job->corners == HM_CORNERS_BLOCK;
    board->blocked = map.pixels;
    if (!cells_are_pixels(cell_rule_of(job))) {
        board->blocked = board->shrunk = malloc(board_cells(board));
        if (!board->shrunk)
            return HM_NO_MEMORY;
        find_blocked_cells(map, cell_rule_of(job), picture_box(map), board->shrunk);
    }
    if (job->agents) {
        board->wishes = job->policy < HM_POLICY_CHASE ? malloc(job->agents) : NULL;
        return board->wishes || job->policy >= HM_POLICY_CHASE
                   ? pibt_create(job, board, &board->pibt)
                   : HM_NO_MEMORY;
    }
    if (job->exclusive) {
        board->held = calloc(board_cells(board), 1);
        if (!board->held)
            return HM_NO_MEMORY;
    }
    if (job->policy != HM_POLICY_CHASE)
        return HM_OK;
    board->ways = malloc(board_cells(board));
    board->lengths = malloc(board_cells(board) * sizeof *board->lengths);
    /* The heap holds the search's front, which seldom outgrows a few times the map's rim. */
    board->heap.capacity = 16 * (size_t)(board->width + board->height);
    board->heap.routes = malloc(board->heap.capacity * sizeof *board->heap.routes);
    bool ready = board->ways && board->lengths && board->heap.routes;
    return ready ? find_ways(board, job) : HM_NO_MEMORY;
}

void board_free(struct board *board)
{
    pibt_destroy(board->pibt);
    free(board->wishes);
    free(board->shrunk);
    free(board->held);
    free(board->ways);
    free(board->lengths);
    free(board->heap.routes);
}

/* ---- As a part of the classic engine ---- */

static struct board *board_of(const void *classic)
{
    return ((const struct classic *)classic)->own;
}

static hm_status prepare(void *engine)
{
    struct classic *classic = engine;
    classic->skips_pixels = !cells_are_pixels(cell_rule_of(classic->job));
    return board_build(classic->own, classic->job, classic->map);
}

static void release(void *classic)
{
    board_free(board_of(classic));
}

static hm_status rebuild(void *classic)
{
    struct board *board = board_of(classic);
    if (board->pibt) {
        pibt_outdate(board->pibt, false);
        return HM_OK;
    }
    return board->ways ? find_ways(board, ((struct classic *)classic)->job) : HM_UNSUPPORTED;
}

static hm_status follow(void *engine, hm_box edited)
{
    const struct classic *classic = engine;
    if (board_of(classic)->shrunk)
        find_blocked_cells(classic->map, cell_rule_of(classic->job), edited,
                           board_of(classic)->shrunk);
    if (board_of(classic)->pibt)
        pibt_outdate(board_of(classic)->pibt, true);
    return HM_OK;
}

static size_t memory(const void *classic)
{
    const struct board *board = board_of(classic);
    return (board->shrunk ? board_cells(board) : 0) + (board->held ? board_cells(board) : 0);
}

static size_t ways_memory(const void *classic)
{
    const struct board *board = board_of(classic);
    if (board->pibt)
        return pibt_memory(((const struct classic *)classic)->job, board_cells(board));
    return board->ways ? board_cells(board) * (1 + sizeof *board->lengths) +
                             board->heap.capacity * sizeof *board->heap.routes
                       : 0;
}

const struct engine_part board_part = {
    sizeof(struct board), prepare, release, rebuild, follow, memory, ways_memory};
