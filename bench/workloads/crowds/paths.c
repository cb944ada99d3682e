#include "workloads/crowds/paths.h"

bool search_create(struct search *search, const struct board *board, struct arena *arena)
{
    size_t cells = board_cells(board);
    *search = (struct search){.board = board};
    TAKE(arena, search->moves, cells);
    TAKE(arena, search->costs, cells);
    TAKE(arena, search->straight.cells, cells);
    TAKE(arena, search->diagonal.cells, board->directions == 8 ? cells : 0);
    if (arena->failed)
        return false;
    memset(search->costs, 0xff, cells * sizeof *search->costs);
    search_follow(search, picture_box(board->cells));
    return true;
}

void search_follow(struct search *search, hm_box cells)
{
    search->has_changed = true;
    for (struct place at = {.y = cells.y}; at.y < cells.y + cells.height; at.y++)
        for (at.x = cells.x; at.x < cells.x + cells.width; at.x++)
            search->moves[board_cell(search->board, at)] = (uint8_t)board_moves(search->board, at);
}

/* Each queue's costs only rise, so a cell joins it at most once. */
static inline void relax(struct queue *queue, uint64_t *costs, int32_t cell, uint64_t cost)
{
    if (cost < costs[cell]) {
        costs[cell] = cost;
        queue->cells[queue->count++] = cell;
    }
}

/* After a short search, it clears only the cells that were reached. */
static void forget_costs(struct search *search)
{
    size_t cells = board_cells(search->board);
    struct queue *queues[] = {&search->straight, &search->diagonal};
    bool undoes = queues[0]->count + queues[1]->count < cells / 8;
    if (!undoes)
        memset(search->costs, 0xff, cells * sizeof *search->costs);
    for (size_t q = 0; q < 2; q++) {
        for (size_t k = 0; undoes && k < queues[q]->count; k++)
            search->costs[queues[q]->cells[k]] = NO_PATH;
        queues[q]->head = queues[q]->count = 0;
    }
}

void search_start(struct search *search, size_t count, const int32_t *x, const int32_t *y)
{
    const struct board *board = search->board;
    forget_costs(search);
    for (size_t k = 0; k < count; k++) {
        struct place target = {x[k], y[k]};
        for (int way = 0; way <= STAY; way++)
            if ((board_is_free(board, target) ? way == STAY : way < board->directions) &&
                board_is_free(board, next_to(target, way)))
                relax(&search->straight, search->costs, board_cell(board, next_to(target, way)), 0);
    }
}

static inline uint64_t head_cost(const struct queue *queue, const uint64_t *costs)
{
    return queue->head < queue->count ? costs[queue->cells[queue->head]] : NO_PATH;
}

/* Goes on until no cell that is left costs less than *bound. */
static inline void spread(struct search *search, const uint64_t *bound)
{
    const struct board board = *search->board;
    struct queue straight = search->straight, diagonal = search->diagonal;
    uint64_t *costs = search->costs;
    for (;;) {
        uint64_t by_straight = head_cost(&straight, costs),
                 by_diagonal = head_cost(&diagonal, costs);
        uint64_t cost = by_diagonal < by_straight ? by_diagonal : by_straight;
        if (cost >= *bound)
            break;
        int32_t cell =
            cost == by_straight ? straight.cells[straight.head++] : diagonal.cells[diagonal.head++];
        unsigned moves = search->moves[cell];
        for (int way = 0; way < 4; way++)
            if (moves >> way & 1)
                relax(&straight, costs, cell + board.offset[way], cost + STRAIGHT_COST);
        for (int way = 4; moves >> way; way++)
            if (moves >> way & 1)
                relax(&diagonal, costs, cell + board.offset[way], cost + DIAGONAL_COST);
    }
    search->straight = straight;
    search->diagonal = diagonal;
}

uint64_t search_reach(struct search *search, int32_t cell)
{
    spread(search, &search->costs[cell]);
    return search->costs[cell];
}

void search_finish(struct search *search)
{
    spread(search, &(const uint64_t){NO_PATH});
}

unsigned search_ways(const struct search *search, int32_t cell)
{
    unsigned ways = 0;
    for (unsigned moves = search->moves[cell]; moves; moves &= moves - 1) {
        int way = __builtin_ctz(moves);
        uint64_t left = search->costs[cell + search->board->offset[way]];
        ways |= (unsigned)(left != NO_PATH && left + step_cost(way) == search->costs[cell]) << way;
    }
    return ways;
}
