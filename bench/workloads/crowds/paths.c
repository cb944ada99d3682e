#include "workloads/crowds/paths.h"

#include <stdlib.h>
#include <string.h>

#include "maps/list.h"
#include "model/picture.h"

bool graph_create(struct graph *graph, hm_picture cells, const hm_job *job)
{
    *graph = (struct graph){cells, job->directions, job->corners == HM_CORNERS_BLOCK,
                            .moves = malloc(picture_area(cells))};
    for (int way = 0; way < STAY; way++)
        graph->offset[way] = graph_cell(graph, step_x[way], step_y[way]);
    if (graph->moves)
        graph_update(graph);
    return graph->moves;
}

void graph_update(struct graph *graph)
{
    const struct board board = {graph->cells.width, graph->cells.height, graph->directions,
                                graph->corners_block, .blocked = graph->cells.pixels};
    for (int32_t y = 0; y < board.height; y++) {
        for (int32_t x = 0; x < board.width; x++) {
            unsigned moves = 0;
            for (int way = 0; way < board.directions && board_is_free(&board, x, y); way++)
                moves |= (unsigned)board_allows(&board, x, y, way) << way;
            graph->moves[graph_cell(graph, x, y)] = (uint8_t)moves;
        }
    }
}

bool search_create(struct search *search, const struct graph *graph)
{
    size_t bytes = picture_area(graph->cells) * sizeof(int32_t);
    *search = (struct search){graph, .straight.cells = malloc(bytes),
                              .diagonal.cells = malloc(graph->directions == 8 ? bytes : 1)};
    return search->straight.cells && search->diagonal.cells;
}

void search_free(struct search *search)
{
    free(search->straight.cells);
    free(search->diagonal.cells);
}

void search_begin(struct search *search, uint32_t *costs)
{
    size_t cells = picture_area(search->graph->cells);
    struct queue *queues[] = {&search->straight, &search->diagonal};
    bool undoes = costs == search->costs && queues[0]->count + queues[1]->count < cells / 8;
    if (!undoes)
        memset(costs, 0xff, cells * sizeof *costs);
    for (size_t q = 0; q < 2; q++) {
        for (size_t k = 0; undoes && k < queues[q]->count; k++)
            costs[queues[q]->cells[k]] = NO_PATH;
        queues[q]->head = queues[q]->count = 0;
    }
    search->costs = costs;
}

void search_add_source(struct search *search, int32_t cell)
{
    if (search->costs[cell])
        search->straight.cells[search->straight.count++] = cell;
    search->costs[cell] = 0;
}

void search_add_target(struct search *search, const struct board *board, int32_t x, int32_t y)
{
    const struct graph *graph = search->graph;
    for (unsigned ways = board_stand(board, x, y); ways; ways &= ways - 1)
        search_add_source(search, graph_cell(graph, x, y) + graph->offset[__builtin_ctz(ways)]);
}

static inline uint32_t head_cost(const struct queue *queue, const uint32_t *costs)
{
    return queue->head < queue->count ? costs[queue->cells[queue->head]] : NO_PATH;
}

/* Each queue's costs only rise, so a cell joins it at most once. */
static inline void relax(struct queue *queue, uint32_t *costs, int32_t cell, uint64_t cost)
{
    if (cost < costs[cell]) {
        costs[cell] = (uint32_t)cost;
        queue->cells[queue->count++] = cell;
    }
}

/* Goes on until no cell that is left costs less than *bound. */
static inline void spread(struct search *search, const uint32_t *bound)
{
    const struct graph graph = *search->graph;
    struct queue straight = search->straight, diagonal = search->diagonal;
    uint32_t *costs = search->costs;
    for (;;) {
        uint64_t by_straight = head_cost(&straight, costs),
                 by_diagonal = head_cost(&diagonal, costs);
        uint64_t cost = by_diagonal < by_straight ? by_diagonal : by_straight;
        if (cost >= *bound)
            break;
        int32_t cell =
            cost == by_straight ? straight.cells[straight.head++] : diagonal.cells[diagonal.head++];
        unsigned moves = graph.moves[cell];
        for (int way = 0; way < 4; way++)
            if (moves >> way & 1)
                relax(&straight, costs, cell + graph.offset[way], cost + step_cost[way]);
        for (int way = 4; moves >> way; way++)
            if (moves >> way & 1)
                relax(&diagonal, costs, cell + graph.offset[way], cost + step_cost[way]);
    }
    search->straight = straight;
    search->diagonal = diagonal;
}

uint32_t search_reach(struct search *search, int32_t cell)
{
    spread(search, &search->costs[cell]);
    return search->costs[cell];
}

void search_finish(struct search *search)
{
    spread(search, &(const uint32_t){NO_PATH});
}

size_t search_count_steps(struct search *search, int32_t cell)
{
    const struct graph *graph = search->graph;
    size_t steps = 0;
    for (uint32_t cost = search_reach(search, cell); cost; cost = search->costs[cell], steps++) {
        int way = 0;
        while (!(graph->moves[cell] >> way & 1) ||
               (uint64_t)search->costs[cell + graph->offset[way]] + step_cost[way] != cost)
            way++;
        cell += graph->offset[way];
    }
    return steps;
}

/* Lists the cells that are joined to `start`, from place `first` on, and counts them. */
static uint32_t flood(struct areas *areas, const struct graph *graph, int32_t start, uint32_t first)
{
    int32_t *cells = areas->cells + first, number = (int32_t)areas->list.count;
    uint32_t count = 0;
    areas->area_of[cells[count++] = start] = number;
    for (uint32_t next = 0; next < count; next++) {
        for (unsigned moves = graph->moves[cells[next]]; moves; moves &= moves - 1) {
            int32_t cell = cells[next] + graph->offset[__builtin_ctz(moves)];
            if (areas->area_of[cell] < 0)
                areas->area_of[cells[count++] = cell] = number;
        }
    }
    return count;
}

bool areas_find(struct areas *areas, const struct graph *graph)
{
    size_t cells = picture_area(graph->cells);
    *areas =
        (struct areas){malloc(cells * sizeof(int32_t)), .cells = malloc(cells * sizeof(int32_t))};
    if (!areas->area_of || !areas->cells)
        return false;
    memset(areas->area_of, 0xff, cells * sizeof(int32_t));
    struct area area = {0};
    for (int32_t cell = 0; cell < (int32_t)cells; cell++) {
        if (graph->cells.pixels[cell] || areas->area_of[cell] >= 0)
            continue;
        area.first += area.size;
        area.size = flood(areas, graph, cell, area.first);
        if (area.size > areas->largest.size)
            areas->largest = area;
        if (!LIST_ADD(&areas->list, area))
            return false;
    }
    return true;
}

void areas_free(struct areas *areas)
{
    free(areas->area_of);
    free(areas->cells);
    free(areas->list.items);
}
