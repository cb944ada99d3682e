/* One tick of a crowd: each agent ranks its moves, the rule for conflicts picks among them, and all
 * move. */
#include <string.h>

#include "crowd.h"
#include "kernels/policy.h"

/* For YIELD with no goals: an agent prefers the move that it would make alone. */
static void rank_open_moves(hm_crowd *crowd, const uint8_t *chosen)
{
    const hm_policy policy = crowd->options.policy;
    const struct draw draw = draw_for(policy, crowd->tick);
    const uint32_t key = tick_key(crowd->options.seed, draw.hash);
    for (uint32_t i = 0; i < crowd->count; i++) {
        struct agent *agent = &crowd->agents[i];
        const vi heading = policy == HM_POLICY_CHOSEN ? chosen[i] : crowd->heading[i];
        const vi open = agent->cell == NO_CELL ? 0 : crowd->grid->moves[agent->cell];
        const vi moves = allowed_moves(policy, open, heading);
        const vi random = (vi)(hash_agents(i, key) >> draw.shift);
        agent->good = (uint8_t)moves;
        agent->best =
            (uint8_t)(moves ? 1 << choose(policy, crowd->grid->directions, moves, random, heading)
                            : 0);
    }
}

static void set_move(hm_crowd *crowd, uint32_t number, int move)
{
    struct agent *agent = &crowd->agents[number];
    agent->move = (uint8_t)move;
    if (move != HM_NO_DIRECTION) {
        leave_cell(crowd, agent->cell);
        enter_cell(crowd, neighbour(crowd->grid, agent->cell, move), number);
    }
}

/* Without goals, takes the moves that the kernels of hm_agents_step make on copies of the agents'
 * places. */
static void move_by_kernels(hm_crowd *crowd, const uint8_t *chosen)
{
    static const uint8_t by_offset[3][3] = {{HM_UP_LEFT, HM_UP, HM_UP_RIGHT},
                                            {HM_LEFT, HM_NO_DIRECTION, HM_RIGHT},
                                            {HM_DOWN_LEFT, HM_DOWN, HM_DOWN_RIGHT}};
    const size_t count = crowd->count;
    int32_t *x = memcpy(crowd->spare, crowd->x, count * sizeof *x);
    int32_t *y = memcpy(crowd->arrived, crowd->y, count * sizeof *y);
    struct crowd copy = {crowd->grid, HM_STEP_OPTIONS, count, x, y, crowd->heading};
    copy.options.policy = crowd->options.policy;
    copy.options.seed = crowd->options.seed;
    copy.options.first_tick = crowd->tick;
    copy.options.exclusive = crowd->exclusive;
    if (copy.options.policy == HM_POLICY_CHOSEN)
        memcpy(crowd->heading, chosen, count);
    crowd->grid->kernels->agents(&copy);
    for (uint32_t i = 0; i < count; i++)
        set_move(crowd, i, by_offset[y[i] - crowd->y[i] + 1][x[i] - crowd->x[i] + 1]);
}

/* With goals, each in turn takes the first of its best moves that is open. */
static void move_in_turn(hm_crowd *crowd)
{
    const bool waits = crowd->options.conflicts == HM_CONFLICTS_WAIT;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const uint32_t cell = crowd->agents[i].cell;
        unsigned moves = crowd->agents[i].best;
        while (waits && moves && crowd->holder[neighbour(crowd->grid, cell, zeros_below(moves))])
            moves &= moves - 1;
        if (moves)
            set_move(crowd, i, zeros_below(moves));
    }
}

static void choose_moves(hm_crowd *crowd, const uint8_t *chosen)
{
    if (has_goals(crowd))
        hm_paths_check_agents(crowd);
    if (crowd->options.conflicts == HM_CONFLICTS_YIELD) {
        if (!has_goals(crowd))
            rank_open_moves(crowd, chosen);
        hm_pibt(crowd, tick_key(~crowd->options.seed, crowd->tick));
    } else if (has_goals(crowd)) {
        move_in_turn(crowd);
    } else {
        move_by_kernels(crowd, chosen);
    }
}

/* Lists in `spare` the agents whose moves need ranking again, and returns how many. */
static uint32_t apply_moves(hm_crowd *crowd)
{
    const hm_crowd local = *crowd; /* which no store to an agent can alias */
    const bool paths_change = local.options.routes == HM_ROUTES_TRAFFIC;
    int32_t offsets[16] = {0}, dx[16] = {0}, dy[16] = {0}; /* HM_NO_DIRECTION & 15 stays */
    memcpy(offsets, local.grid->offsets, sizeof local.grid->offsets);
    memcpy(dx, direction_x, sizeof direction_x);
    memcpy(dy, direction_y, sizeof direction_y);
    uint32_t listed = 0;
    for (uint32_t i = 0; i < local.count; i++) {
        struct agent *agent = &local.agents[i];
        const uint8_t move = local.moved[i] = agent->move;
        if (agent->cell == NO_CELL)
            continue;
        const uint32_t cell = agent->cell += (uint32_t)offsets[move & 15];
        local.x[i] += dx[move & 15];
        local.y[i] += dy[move & 15];
        local.spare[listed] = i;
        listed += (agent->progress >= UNDER_WAY) & ((move != HM_NO_DIRECTION) | paths_change);
        agent->move = HM_NO_DIRECTION;
        if (local.options.conflicts == HM_CONFLICTS_YIELD) {
            local.holder[cell] = i + 1;
            local.urgency[i] =
                (uint8_t)(GOING + (agent->best >> (move & 15) & (local.ground[cell] == NARROW)));
            if (local.options.policy == HM_POLICY_PERSISTENT && move != HM_NO_DIRECTION)
                local.heading[i] = move;
        }
    }
    return listed;
}

static void count_arrivals(hm_crowd *crowd)
{
    const hm_crowd local = *crowd;
    const bool seeks = local.options.policy == HM_POLICY_SEEK;
    size_t arrivals = 0, unreachable = 0;
    for (uint32_t i = 0; i < local.count; i++) {
        struct agent *agent = &local.agents[i];
        if (USUALLY(agent->progress == UNDER_WAY)) {
            agent->has_arrived &= seeks;
            continue;
        }
        const bool is_there = agent->progress == ON_GOAL;
        local.arrived[arrivals] = i;
        arrivals += is_there && !agent->has_arrived;
        unreachable += agent->progress == CUT_OFF;
        agent->has_arrived = is_there || (seeks && agent->has_arrived);
        local.urgency[i] = RESTING;
    }
    crowd->arrivals = arrivals;
    crowd->unreachable = unreachable;
}

hm_status hm_crowd_step(hm_crowd *crowd, const uint8_t *chosen)
{
    if (!crowd || (crowd->options.policy == HM_POLICY_CHOSEN && crowd->count > 0 && !chosen))
        return HM_BAD_ARGUMENT;
    if (crowd_is_stale(crowd))
        return HM_STALE;
    const hm_crowd_options *options = &crowd->options;
    if (crowd->count > 0)
        choose_moves(crowd, chosen);
    const uint32_t to_rank = apply_moves(crowd);
    if (options->routes == HM_ROUTES_TRAFFIC) {
        hm_tolls_count_traffic(crowd);
        hm_paths_follow_traffic(crowd);
    }
    if (has_goals(crowd)) {
        hm_paths_follow_agents(crowd, crowd->spare, to_rank);
        count_arrivals(crowd);
    }
    crowd->tick++;
    return HM_OK;
}
