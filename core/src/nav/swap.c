/* The swap rule of LaCAM* (Okumura, "Improving LaCAM for scalable eventually optimal multi-agent
 * pathfinding", IJCAI, 2023). Pushing only wedges an agent deeper into a dead end, so there the
 * pusher backs out and pulls the other along, until they can pass. This file says when.
 *
 * In a corridor that is open at both ends the rule would hold up traffic. There it serves only
 * agents that were pushed off their goals, two of which could otherwise take turns for ever. */
#include <string.h>

#include "crowd.h"

static bool is_single(unsigned moves)
{
    return (moves & (moves - 1)) == 0;
}

/* The moves from a cell by which an agent could get out of another's way. A nook of one cell is of
 * no use while an agent rests on its goal there. With `could_fill`, no nook counts. */
static unsigned exits_from(const hm_crowd *crowd, uint32_t cell, bool could_fill)
{
    const hm_grid *grid = crowd->grid;
    unsigned exits = grid->moves[cell];
    for (unsigned rest = exits; rest; rest &= rest - 1) {
        const uint32_t next = neighbour(grid, cell, zeros_below(rest));
        if (!is_single(grid->moves[next]))
            continue;
        const uint32_t holder = crowd->holder[next] & ~SETTLED;
        if (could_fill || (holder && crowd->agents[holder - 1].progress == ON_GOAL))
            exits &= ~(1u << zeros_below(rest));
    }
    return exits;
}

/* Marks the way into a corridor, from its end outward. */
static void mark_dead_end(hm_crowd *crowd, uint32_t cell, unsigned exits)
{
    while (exits && is_single(exits)) {
        const int out = zeros_below(exits), in = opposite_direction(out);
        cell = neighbour(crowd->grid, cell, out);
        if (crowd->dead_ends[cell] >> in & 1)
            return;
        crowd->dead_ends[cell] |= (uint8_t)(1 << in);
        exits = exits_from(crowd, cell, true) & ~(1u << in);
    }
}

static void examine_cell(hm_crowd *crowd, uint32_t cell)
{
    const unsigned moves = crowd->grid->moves[cell], exits = exits_from(crowd, cell, true);
    if (ones_in(exits) <= 2)
        crowd->ground[cell] = NARROW;
    mark_dead_end(crowd, cell, is_single(moves) ? moves : exits);
}

void hm_swap_follow_grid(hm_crowd *crowd)
{
    const hm_grid *grid = crowd->grid;
    const uint32_t cells = (uint32_t)grid_cells(grid);
    memset(crowd->dead_ends, 0, cells);
    /* A cell with more than two moves can be narrow only beside a nook. */
    for (uint32_t cell = 0; cell < cells; cell++) {
        const unsigned moves = grid->moves[cell];
        if (moves && is_single(moves & (moves - 1)))
            examine_cell(crowd, cell);
        if (moves && is_single(moves))
            examine_cell(crowd, neighbour(grid, cell, zeros_below(moves)));
    }
}

/* A walk along a corridor. */
struct corridor_walk {
    int32_t x, y;
    uint32_t cell;
    int direction;
};

enum corridor { GOES_ON, OPENS_OUT, ENDS };

/* Takes a step, and turns to follow the corridor. */
static enum corridor walk_on(const hm_crowd *crowd, struct corridor_walk *walk)
{
    walk->x += direction_x[walk->direction];
    walk->y += direction_y[walk->direction];
    walk->cell = neighbour(crowd->grid, walk->cell, walk->direction);
    if (crowd->ground[walk->cell] != NARROW)
        return OPENS_OUT;
    const unsigned exits =
        exits_from(crowd, walk->cell, false) & ~(1u << opposite_direction(walk->direction));
    if (!exits)
        return ENDS;
    walk->direction = zeros_below(exits);
    return is_single(exits) ? GOES_ON : OPENS_OUT;
}

static bool has_room_behind(const hm_crowd *crowd, struct corridor_walk walk)
{
    const uint32_t start = neighbour(crowd->grid, walk.cell, walk.direction);
    walk = (struct corridor_walk){0, 0, start, opposite_direction(walk.direction)};
    enum corridor corridor;
    do
        corridor = walk_on(crowd, &walk);
    while (corridor == GOES_ON && walk.cell != start);
    return corridor == OPENS_OUT;
}

/* Whether `behind`, by pushing `ahead` along the walk, would shut it in: at the corridor's end, or
 * beyond the goal of `behind`. */
static bool would_shut_in(const hm_crowd *crowd, uint32_t behind, uint32_t ahead,
                          struct corridor_walk walk)
{
    const uint32_t start = walk.cell;
    bool wants_back = false;
    do {
        const int direction = walk.direction, back = opposite_direction(direction);
        const unsigned onward = hm_paths_best_moves(crowd, behind, walk.x, walk.y);
        if (onward && !(onward >> direction & 1))
            return false;
        const enum corridor corridor = walk_on(crowd, &walk);
        if (onward && corridor == OPENS_OUT)
            return false;
        wants_back = wants_back || hm_paths_best_moves(crowd, ahead, walk.x, walk.y) >> back & 1;
        if (!onward || corridor == ENDS)
            return wants_back;
    } while (walk.cell != start);
    return false;
}

/* An agent next to this one that would follow it in, and shut it in. */
static uint32_t follower_to_let_by(const hm_crowd *crowd, uint32_t agent, uint32_t pusher,
                                   struct corridor_walk in)
{
    unsigned sides = crowd->grid->moves[in.cell] & ~(1u << in.direction);
    for (; sides; sides &= sides - 1) {
        const uint32_t cell = neighbour(crowd->grid, in.cell, zeros_below(sides));
        const bool is_pusher = pusher != NO_AGENT && crowd->agents[pusher].cell == cell;
        const uint32_t other = is_pusher ? pusher : unsettled_at(crowd, cell);
        if (other != NO_AGENT && crowd->agents[other].progress == UNDER_WAY &&
            would_shut_in(crowd, other, agent, in))
            return other;
    }
    return NO_AGENT;
}

uint32_t hm_swap_partner(const hm_crowd *crowd, uint32_t agent, int direction, uint32_t pusher)
{
    const struct corridor_walk in = {crowd->x[agent], crowd->y[agent], crowd->agents[agent].cell,
                                     direction};
    const uint32_t next = neighbour(crowd->grid, in.cell, direction);
    if (crowd->ground[next] != NARROW)
        return NO_AGENT;
    uint32_t partner = unsettled_at(crowd, next);
    if (partner == NO_AGENT || !would_shut_in(crowd, agent, partner, in))
        partner = follower_to_let_by(crowd, agent, pusher, in);
    return partner != NO_AGENT && has_room_behind(crowd, in) ? partner : NO_AGENT;
}
