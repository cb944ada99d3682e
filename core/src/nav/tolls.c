/* Tolls that keep streams of agents apart, in the eighths of a step that search.c takes.
 *
 * Lanes are the alternating one-way rows and columns of Wang and Botea ("Fast and memory-efficient
 * multi-agent pathfinding", ICAPS, 2008), with a toll in place of a ban. Traffic charges for
 * opposing flow and for crowding, as Chen, Harabor, Li and Stuckey do ("Traffic flow optimisation
 * for lifelong multi-agent path finding", AAAI, 2024), but by where agents went, not their plans.
 */
#include <string.h>

#include "crowd.h"

#define LANE_TOLL 16 /* as in detours.c */

/* With traffic, a slight toll against the lanes settles which way a corridor runs. The others are
 * for a cell that, on every tick, an agent leaves the opposite way, stays on, or leaves any way. */
enum { SLIGHT_LANE_TOLL = 6, OPPOSING_TOLL = 80, STANDING_TOLL = 20, PASSING_TOLL = 16 };

/* The counts in `traffic` lose one part in FADE_PARTS every FADE_TICKS. So that of something which
 * happens on every tick settles at EVERY_TICK. */
enum { ONE_AGENT = 64, FADE_TICKS = 16, FADE_PARTS = 8 };
enum { EVERY_TICK = ONE_AGENT * FADE_TICKS * FADE_PARTS };

static uint16_t *traffic_at(const hm_crowd *crowd, uint32_t cell)
{
    return crowd->traffic + (size_t)cell * (size_t)(crowd->grid->directions + 1);
}

/* A diagonal move pays half of `toll` for each of its two parts that is against a lane. */
static int lane_toll(int32_t x, int32_t y, int direction, int toll)
{
    static const uint8_t parts[8] = {1, 2, 4, 8, 1 | 4, 2 | 8, 2 | 4, 1 | 8};
    const unsigned against = parts[direction] & ~lane_moves(x, y);
    return !against ? 0 : against == parts[direction] ? toll : toll / 2;
}

static int traffic_toll(const hm_crowd *crowd, uint32_t cell, int direction)
{
    const int directions = crowd->grid->directions;
    const uint16_t *there = traffic_at(crowd, neighbour(crowd->grid, cell, direction));
    int sum =
        OPPOSING_TOLL * there[opposite_direction(direction)] + STANDING_TOLL * there[directions];
    for (int d = 0; d < directions; d++)
        sum += PASSING_TOLL * there[d];
    return (sum + EVERY_TICK / 2) / EVERY_TICK;
}

static void set_row_tolls(hm_crowd *crowd, int32_t y)
{
    const hm_grid *grid = crowd->grid;
    if (!crowd->paths.search.tolls) /* it has shortest routes, or room for no agent */
        return;
    for (int32_t x = 0; x < grid->width; x++) {
        const uint32_t cell = cell_at(grid, x, y);
        uint8_t *tolls = crowd->paths.search.tolls + (size_t)cell * (size_t)grid->directions;
        for (unsigned moves = grid->moves[cell]; moves; moves &= moves - 1) {
            const int d = zeros_below(moves);
            const int toll =
                crowd->traffic ? lane_toll(x, y, d, SLIGHT_LANE_TOLL) + traffic_toll(crowd, cell, d)
                               : lane_toll(x, y, d, LANE_TOLL);
            tolls[d] = (uint8_t)min_int(toll, UINT8_MAX);
        }
    }
}

void hm_tolls_set_all(hm_crowd *crowd)
{
    for (int32_t y = 0; y < crowd->grid->height; y++)
        set_row_tolls(crowd, y);
}

void hm_tolls_forget_traffic(hm_crowd *crowd)
{
    if (!crowd->traffic)
        return;
    const uint16_t *end = traffic_at(crowd, (uint32_t)grid_cells(crowd->grid));
    memset(crowd->traffic, 0, (size_t)(end - crowd->traffic) * sizeof *end);
    hm_tolls_set_all(crowd);
}

void hm_tolls_count_traffic(hm_crowd *crowd)
{
    const hm_grid *grid = crowd->grid;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const uint32_t cell = crowd->agents[i].cell;
        const int move = crowd->moved[i];
        if (cell == NO_CELL)
            continue;
        uint16_t *count =
            move == HM_NO_DIRECTION
                ? &traffic_at(crowd, cell)[grid->directions]
                : &traffic_at(crowd, neighbour(grid, cell, opposite_direction(move)))[move];
        *count = (uint16_t)min_int(*count + ONE_AGENT, UINT16_MAX);
    }
    /* Each row takes its turn, so that all ticks cost the same. */
    for (int32_t y = (int32_t)(crowd->tick % FADE_TICKS); y < grid->height; y += FADE_TICKS) {
        set_row_tolls(crowd, y);
        const uint16_t *end = traffic_at(crowd, cell_at(grid, grid->width, y));
        for (uint16_t *count = traffic_at(crowd, cell_at(grid, 0, y)); count < end; count++)
            *count = (uint16_t)(*count * (FADE_PARTS - 1) / FADE_PARTS);
    }
}
