/* Repairs a flow whose targets have moved a little, with the answers of a whole search.
 *
 * It is Dijkstra's search for each cell's *change* of cost, least first (Johnson's reweighting). A
 * cell that has a step into another changes by no more than that one does. So once a cell is
 * settled, all the unsettled cells upstream of it change by the same amount, and these make up a
 * *region*. A region is flooded a tile at a time, and a tile that lies wholly in it takes the
 * change as one offset. Only the moves across a region's border go through the heap, and only
 * those can become steps or cease to be.
 *
 * With 4 directions and no cell costs, a target's move to a neighbour makes just two regions: the
 * cells that gain a step, and those that lose one. */
#include <string.h>

#include "flow.h"

/* The change that a cell would have by a step in `direction`, or as a target with no direction. */
struct offer {
    int64_t change;
    uint16_t x, y;
    uint8_t direction;
};

struct repair {
    hm_flow *flow;
    struct flow_tiles tiles;
    struct offer *heap;
    size_t offers;
    size_t budget;           /* of offers; at 0, the repair gives up */
    size_t old_targets_left; /* unsettled */
    int64_t change;          /* of the region in hand */
    int32_t touched;         /* how many tiles that region has cells in */
    int32_t head, tail;      /* of the ring of tiles that it may spread into */
};

/* ---- Sets of cells ---- */

/* The cells of a tile whose neighbour in direction `d` is unsettled. */
INLINE uint64_t look_for_unsettled(const struct flow_tiles *tiles, int32_t tile, int d)
{
    const int32_t dx = direction_x[d], dy = direction_y[d];
    const uint64_t *own = tiles->unsettled + tile, *beyond = own + (ptrdiff_t)dy * tiles->columns;
    return look_down(look_across(own[0], own[dx], dx), look_across(beyond[0], beyond[dx], dx), dy);
}

/* Copies the steps of the 8 cells from (x, y) on into their tile. */
static void add_tile_row(hm_flow *flow, int32_t x, int32_t y)
{
    const hm_grid *grid = flow->grid;
    const int32_t tile = tile_at(&flow->tiles, x, y), first = y * grid->stride + x;
    uint64_t steps = 0, reached = 0;
    for (int32_t i = 0, count = min_int(TILE_SIDE, grid->width - x); i < count; i++) {
        steps |= (uint64_t)flow->steps[first + i] << 8 * i;
        reached |= (uint64_t)(flow->whole[first + i] != NO_PATH) << i;
    }
    const int row = y % TILE_SIDE * TILE_SIDE;
    flow->tiles.reached[tile] |= reached << row;
    flow->tiles.reached_count += (size_t)ones_in((uint32_t)reached);
    uint64_t *sets = flow->tiles.steps + (ptrdiff_t)tile * grid->directions;
    /* The product gathers a bit of each byte into the top one. */
    for (int d = 0; steps && d < grid->directions; d++)
        sets[d] |= (steps >> d & LEFT_COLUMN) * 0x0102040810204080u >> 56 << row;
}

static void make_tiles(hm_flow *flow)
{
    struct flow_tiles *tiles = &flow->tiles;
    const size_t set_bytes = (size_t)tiles->count * sizeof(uint64_t);
    memset(tiles->offsets, 0, set_bytes);
    memset(tiles->reached, 0, set_bytes);
    memset(tiles->steps, 0, set_bytes * (size_t)flow->grid->directions);
    tiles->reached_count = 0;
    for (int32_t y = 0; y < flow->grid->height; y++)
        for (int32_t x = 0; x < flow->grid->width; x += TILE_SIDE)
            add_tile_row(flow, x, y);
    flow->form = COSTS_TILED;
}

/* ---- Offers ---- */

static void push_offer(struct repair *repair, int64_t change, int32_t x, int32_t y, int direction)
{
    if (repair->budget == 0)
        return;
    repair->budget--;
    size_t hole = repair->offers++;
    for (; hole > 0 && change < repair->heap[(hole - 1) / 2].change; hole = (hole - 1) / 2)
        repair->heap[hole] = repair->heap[(hole - 1) / 2];
    repair->heap[hole] = (struct offer){change, (uint16_t)x, (uint16_t)y, (uint8_t)direction};
}

static struct offer pop_offer(struct repair *repair)
{
    struct offer *heap = repair->heap;
    const struct offer least = heap[0], last = heap[--repair->offers];
    size_t hole = 0;
    for (size_t child; (child = 2 * hole + 1) < repair->offers; hole = child) {
        child += heap[child + 1].change < heap[child].change;
        if (heap[child].change >= last.change)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return least;
}

/* The old cost of a cell that is unsettled, or is in the region in hand. */
static inline int64_t old_cost(const hm_flow *flow, int32_t x, int32_t y)
{
    const uint64_t offset = flow->tiles.offsets[tile_at(&flow->tiles, x, y)];
    return (int64_t)(flow->whole[y * flow->grid->stride + x] + offset);
}

/* For a cell of the region whose neighbour in direction `d` is unsettled, and so will change by
 * more. The move there is no step any more, and the move back may become one. */
static void cross_border(struct repair *repair, int32_t x, int32_t y, int d)
{
    hm_flow *flow = repair->flow;
    const int32_t cell = y * flow->grid->stride + x;
    if (!(flow->grid->moves[cell] >> d & 1))
        return;
    flow->steps[cell] &= (uint8_t) ~(1 << d);
    const int32_t from_x = x + direction_x[d], from_y = y + direction_y[d];
    const int64_t through =
        old_cost(flow, x, y) + (int64_t)entry_cost(flow->grid, (uint32_t)cell, d);
    push_offer(repair, repair->change + through - old_cost(flow, from_x, from_y), from_x, from_y,
               opposite_direction(d));
}

/* ---- Regions ---- */

INLINE void enqueue_tile(struct repair *repair, int32_t tile, bool is_wanted)
{
    const struct flow_tiles *tiles = &repair->tiles;
    is_wanted &= (tiles->unsettled[tile] != 0) & !tiles->is_queued[tile];
    tiles->is_queued[tile] |= is_wanted;
    tiles->queue[repair->tail] = tile;
    repair->tail += is_wanted;
    if (repair->tail == tiles->count)
        repair->tail = 0;
}

/* Adds unsettled `cells` of a tile to the region, and queues the tiles next to them. */
INLINE void settle_cells(struct repair *repair, int directions, int32_t tile, uint64_t cells)
{
    const struct flow_tiles *tiles = &repair->tiles;
    if (tiles->unsettled[tile] == tiles->unsettled_before[tile])
        tiles->touched[repair->touched++] = tile;
    tiles->unsettled[tile] &= ~cells;
    UNROLL(8)
    for (int d = 0; d < directions; d++)
        enqueue_tile(repair, tile + direction_y[d] * tiles->columns + direction_x[d],
                     cells & tile_edge(d));
}

/* Takes the least offers, which begin a region. */
INLINE void take_offers(struct repair *repair, int directions)
{
    hm_flow *flow = repair->flow;
    const struct flow_tiles *tiles = &repair->tiles;
    repair->change = repair->heap[0].change;
    repair->touched = 0;
    while (repair->offers > 0 && repair->heap[0].change == repair->change) {
        const struct offer offer = pop_offer(repair);
        const int32_t tile = tile_at(tiles, offer.x, offer.y);
        const uint64_t bit = cell_bit(offer.x, offer.y);
        if (!(tiles->unsettled_before[tile] & bit))
            continue;
        uint8_t *steps = &flow->steps[offer.y * flow->grid->stride + offer.x];
        if (tiles->unsettled[tile] & bit) {
            repair->old_targets_left -= !*steps;
            settle_cells(repair, directions, tile, bit);
            enqueue_tile(repair, tile, true);
        }
        if (offer.direction != HM_NO_DIRECTION) {
            *steps |= (uint8_t)(1 << offer.direction);
            tiles->steps[(ptrdiff_t)tile * directions + offer.direction] |= bit;
        }
    }
}

/* The unsettled cells of a tile whose steps lead to a settled cell without leaving it sooner. */
INLINE uint64_t upstream_cells(const struct flow_tiles *tiles, int directions, int32_t tile)
{
    const uint64_t *steps = tiles->steps + (ptrdiff_t)tile * directions;
    const uint64_t unsettled = tiles->unsettled[tile];
    uint64_t found = 0, stay_within = 0;
    UNROLL(8)
    for (int d = 0; d < directions; d++) {
        found |= steps[d] & ~look_for_unsettled(tiles, tile, d);
        stay_within |= steps[d] & look_within(UINT64_MAX, d);
    }
    /* Steps within the tile lead from every cell to one that has none. */
    if (!(unsettled & ~stay_within & ~found))
        return unsettled;
    found &= unsettled;
    for (uint64_t before = 0; found != before;) {
        before = found;
        UNROLL(8)
        for (int d = 0; d < directions; d++)
            found |= steps[d] & unsettled & look_within(found, d);
    }
    return found;
}

INLINE void flood_region(struct repair *repair, int directions)
{
    const struct flow_tiles *tiles = &repair->tiles;
    while (repair->head != repair->tail) {
        const int32_t tile = tiles->queue[repair->head];
        repair->head = repair->head + 1 == tiles->count ? 0 : repair->head + 1;
        tiles->is_queued[tile] = false;
        const uint64_t cells = upstream_cells(tiles, directions, tile);
        if (cells)
            settle_cells(repair, directions, tile, cells);
    }
}

static inline hm_box tile_box(const struct flow_tiles *tiles, int32_t tile)
{
    return (hm_box){(tile % tiles->columns - 1) * TILE_SIDE,
                    (tile / tiles->columns - 1) * TILE_SIDE, TILE_SIDE, TILE_SIDE};
}

INLINE void cross_borders(struct repair *repair, int directions, int32_t tile)
{
    const struct flow_tiles *tiles = &repair->tiles;
    const uint64_t region = tiles->unsettled_before[tile] & ~tiles->unsettled[tile];
    uint64_t borders[8], any_border = 0;
    UNROLL(8)
    for (int d = 0; d < directions; d++) {
        borders[d] = region & look_for_unsettled(tiles, tile, d);
        any_border |= borders[d];
    }
    if (!any_border)
        return;
    const hm_box box = tile_box(tiles, tile);
    for (int d = 0; d < directions; d++) {
        tiles->steps[(ptrdiff_t)tile * directions + d] &= ~borders[d];
        for (uint64_t cells = borders[d]; cells; cells &= cells - 1) {
            const int bit = zeros_below_64(cells);
            cross_border(repair, box.x + bit % TILE_SIDE, box.y + bit / TILE_SIDE, d);
        }
    }
}

/* Adds the region's change to the costs of `cells` of a tile. */
INLINE void change_costs(const struct repair *repair, int32_t tile, uint64_t cells)
{
    const struct flow_tiles *tiles = &repair->tiles;
    const uint64_t change = (uint64_t)repair->change;
    const uint64_t whole_tile = cells == tiles->reached[tile] ? UINT64_MAX : 0;
    tiles->offsets[tile] += change & whole_tile;
    cells &= ~whole_tile;
    if (USUALLY(!cells))
        return;
    const hm_box box = tile_box(tiles, tile);
    const ptrdiff_t stride = repair->flow->grid->stride;
    uint64_t *costs = repair->flow->whole + box.y * stride + box.x;
    for (; cells; cells &= cells - 1) {
        const int bit = zeros_below_64(cells);
        costs[bit / TILE_SIDE * stride + bit % TILE_SIDE] += change;
    }
}

INLINE bool settle_regions(struct repair *repair, int directions)
{
    const struct flow_tiles *tiles = &repair->tiles;
    while (repair->offers > 0 && repair->budget > 0) {
        take_offers(repair, directions);
        /* Every cell is upstream of an old target, so this region is all that is left. */
        if (repair->old_targets_left == 0) {
            for (int32_t tile = 0; tile < tiles->count; tile++)
                change_costs(repair, tile, tiles->unsettled_before[tile]);
            return true;
        }
        flood_region(repair, directions);
        for (int32_t i = 0; i < repair->touched; i++)
            cross_borders(repair, directions, tiles->touched[i]);
        for (int32_t i = 0; i < repair->touched; i++) {
            const int32_t tile = tiles->touched[i];
            change_costs(repair, tile, tiles->unsettled_before[tile] & ~tiles->unsettled[tile]);
            tiles->unsettled_before[tile] = tiles->unsettled[tile];
        }
    }
    return false;
}

bool hm_flow_repair(hm_flow *flow, struct targets targets)
{
    const hm_grid *grid = flow->grid;
    if (flow->form == COSTS_WRAPPED)
        hm_flow_unwrap(flow);
    if (flow->form == COSTS_WHOLE)
        make_tiles(flow);
    const struct flow_tiles *tiles = &flow->tiles;
    const size_t count = (size_t)tiles->count;
    memcpy(tiles->unsettled, tiles->reached, count * sizeof *tiles->reached);
    memcpy(tiles->unsettled_before, tiles->reached, count * sizeof *tiles->reached);
    memset(tiles->is_queued, 0, count * sizeof *tiles->is_queued);

    _Static_assert(sizeof(struct offer) <= CELLS_PER_COSTED_OFFER * sizeof *flow->wrapped,
                   "the heap must fit");
    struct repair repair = {
        .flow = flow,
        .tiles = *tiles,
        .heap = (struct offer *)flow->wrapped,
        .budget = tiles->reached_count / (grid->costs ? CELLS_PER_COSTED_OFFER : CELLS_PER_OFFER),
        .old_targets_left = flow->target_cells,
    };
    for (uint32_t cell; next_target_cell(&targets, &cell);) {
        const int32_t x = (int32_t)cell % grid->stride, y = (int32_t)cell / grid->stride;
        push_offer(&repair, -old_cost(flow, x, y), x, y, HM_NO_DIRECTION);
    }
    /* A constant count of directions unrolls their loops. */
    return grid->directions == 8 ? settle_regions(&repair, 8) : settle_regions(&repair, 4);
}
