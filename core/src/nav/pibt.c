/* Moves all agents at once by priority inheritance with backtracking (PIBT: Okumura, Machida,
 * Defago and Tamura, Artificial Intelligence, 2022).
 *
 * In order of priority, each agent claims its best cell that is not yet settled. Whoever stands
 * there is pushed: it must find a cell first, and if it cannot, it stays and its pusher tries the
 * next best. Priority is the time spent under way, so a queue keeps the order with no sort.
 *
 * Two things differ from the paper, and bring more agents through doors. Those that are passing
 * through a narrow place go straight after the first in the queue. And one that only waits is left
 * unsettled, so that those who come out can push it.
 *
 * The swap rule lets two agents pass at a dead end, but three or more could stand or go round there
 * for ever. So those that keep having setbacks in such places all roam at random for a while, and
 * come back in another order. */
#include <string.h>

#include "crowd.h"

/* Agents without goals go in order of their numbers, which is reversed after so many ticks. */
#define TURN_TICKS 32

/* Preferences among equal moves could repeat a dance for ever, so one tick in so many has none. */
#define WHIM_TICKS 16

/* An agent that had so many setbacks in one period roams at the start of the next: for these ticks,
 * or by turns for 2, 4 or 8 times as many. */
#define PERIOD_TICKS 128
#define MOST_SETBACKS 32
#define ROAMING_TICKS 8

/* The queue's order is scattered over memory, so this many agents' cells are fetched early. */
#define AGENTS_AHEAD 8

/* Multiplies a byte of moves into every rank of a mover's `choices`. */
#define EACH_RANK 0x010101u

/* What a tick reads most, where no store to an agent can alias it. */
struct pibt {
    const hm_crowd *crowd;
    struct agent *agents;
    struct mover *chain;
    uint32_t *holder;
    const uint8_t *moves, *dead_ends;
    ptrdiff_t stride;
    const int32_t *offsets;
    int directions;
    bool has_goals;
    uint32_t key;
};

static bool settles_by(const struct pibt *pibt, const uint32_t *holder, int move)
{
    return *holder & SETTLED && pibt->agents[(*holder ^ SETTLED) - 1].move == move;
}

/* Whether a diagonal move would cross that of a settled agent. Flipping these bits of a diagonal
 * mirrors it, left to right or top to bottom. */
INLINE bool crosses(const struct pibt *pibt, uint32_t cell, int move)
{
    const uint32_t *holder = pibt->holder + cell;
    return settles_by(pibt, holder + direction_x[move], move ^ 3) ||
           settles_by(pibt, holder + direction_y[move] * pibt->stride, move ^ 2);
}

/* One of `moves`, by the agent's draw for this tick. Of two, each is as likely. */
INLINE int any_move(const struct pibt *pibt, uint32_t agent, unsigned moves)
{
    const uint32_t random = (agent ^ pibt->key) * 0x9e3779b9u >> 28, turn = random & 7;
    const unsigned turned = (moves | moves << 8) >> turn & 0xff;
    const int first = zeros_below(turned), last = 31 - zeros_above(turned);
    return ((int)turn + first + ((last - first) & -(int)(random >> 3))) & 7;
}

INLINE unsigned prefer(unsigned moves, unsigned preferred)
{
    return moves & (preferred | (0u - !(moves & preferred)));
}

/* The mover's best move to a cell that is not settled, or HM_NO_DIRECTION. Among equals it prefers
 * to leave its pusher's way, and then to push nobody. */
INLINE int best_open_move(const struct pibt *pibt, struct mover mover, uint32_t cell)
{
    unsigned settled = 0, empty = 0;
    UNROLL(8)
    for (int d = 0; d < pibt->directions; d++) {
        const uint32_t holder =
            (pibt->holder + cell)[direction_y[d] * pibt->stride + direction_x[d]];
        settled |= (holder >> 31) << d;
        empty |= (unsigned)(holder == 0) << d;
    }
    for (int d = HM_DOWN_RIGHT; d < pibt->directions; d++)
        if (mover.choices & EACH_RANK << d)
            settled |= (unsigned)crosses(pibt, cell, d) << d;
    const uint32_t open = mover.choices & ~(settled * EACH_RANK);
    if (!open)
        return HM_NO_DIRECTION;
    const unsigned best = open >> (zeros_below(open) & 24) & 0xff;
    const unsigned preferred = prefer(prefer(best, ~mover.onward), empty);
    return any_move(pibt, mover.agent, pibt->key % WHIM_TICKS ? preferred : best);
}

/* A setback is to need the swap rule without having just come nearer, or to be first in the queue
 * and yet unable to move. */
INLINE void note_setback(struct agent *agent)
{
    if (agent->setbacks < MOST_SETBACKS)
        agent->setbacks++;
}

/* The agent that this one must back away from, by the swap rule, or NO_AGENT. */
INLINE uint32_t partner_of(const struct pibt *pibt, uint32_t number, uint32_t pusher)
{
    struct agent *agent = &pibt->agents[number];
    const unsigned doubtful =
        agent->best & (pibt->dead_ends[agent->cell] | (0u - agent->has_arrived));
    if (USUALLY(!doubtful) || !pibt->has_goals)
        return NO_AGENT;
    if (pibt->crowd->urgency[number] != PASSING)
        note_setback(agent);
    return hm_swap_partner(pibt->crowd, number, any_move(pibt, number, agent->best), pusher);
}

/* One that nobody pushes would rather stay than go the wrong way. One that roams turns back only if
 * it must. */
INLINE struct mover first_mover(const struct pibt *pibt, uint32_t number, bool backs_away)
{
    const struct agent *agent = &pibt->agents[number];
    if (RARELY(agent->is_roaming)) {
        const unsigned moves = pibt->moves[agent->cell];
        const unsigned back = 1u << (opposite_direction(pibt->crowd->moved[number]) & 15);
        return (struct mover){number, (moves & ~back) | moves << 8, 0};
    }
    if (RARELY(backs_away))
        return (struct mover){number, pibt->moves[agent->cell] & ~(uint32_t)agent->best, 0};
    return (struct mover){number, agent->best | (uint32_t)agent->good << 8, 0};
}

INLINE struct mover pushed_mover(const struct pibt *pibt, uint32_t number, uint32_t pusher,
                                 int push)
{
    struct mover mover = first_mover(pibt, number, partner_of(pibt, number, pusher) != NO_AGENT);
    mover.choices |= (uint32_t)pibt->moves[pibt->agents[number].cell] << 16;
    mover.choices &= ~(EACH_RANK << opposite_direction(push));
    /* Straight on is a fair guess at the pusher's way, except for one that will return to its
     * goal, or could be pushed into a dead end. */
    const struct agent *agent = &pibt->agents[number];
    mover.onward = 1u << push;
    if (pibt->has_goals && (!agent->best || agent->has_arrived || pibt->dead_ends[agent->cell]))
        mover.onward = hm_paths_best_moves(pibt->crowd, pusher, pibt->crowd->x[number],
                                           pibt->crowd->y[number]);
    return mover;
}

/* Moves `partner` into the cell next to it that `agent` has left, if both are still free to. */
static NOINLINE void pull(struct pibt pibt, uint32_t agent, uint32_t partner)
{
    const uint32_t from = pibt.agents[partner].cell, to = pibt.agents[agent].cell;
    if (pibt.holder[to] || pibt.holder[from] != partner + 1)
        return;
    for (unsigned moves = pibt.moves[from]; moves; moves &= moves - 1) {
        const int d = zeros_below(moves);
        if (from + (uint32_t)pibt.offsets[d] != to ||
            (d >= HM_DOWN_RIGHT && crosses(&pibt, from, d)))
            continue;
        pibt.agents[partner].move = (uint8_t)d;
        pibt.holder[from] = 0;
        pibt.holder[to] = (partner + 1) | SETTLED;
    }
}

/* Settles an agent and all that it pushes. Pushers wait in `chain`, which has room for all. */
INLINE void settle(const struct pibt *pibt, uint32_t first)
{
    const uint32_t partner = partner_of(pibt, first, NO_AGENT);
    struct mover mover = first_mover(pibt, first, partner != NO_AGENT), *waiting = pibt->chain;
    pibt->holder[pibt->agents[first].cell] = 0;
    for (;;) {
        const uint32_t number = mover.agent, cell = pibt->agents[number].cell;
        const int move = best_open_move(pibt, mover, cell);
        pibt->agents[number].move = (uint8_t)move;
        if (move == HM_NO_DIRECTION) {
            pibt->holder[cell] = (number + 1) | (number == first ? 0 : SETTLED);
            if (number == first)
                return;
            mover = *--waiting;
            continue;
        }
        uint32_t *holder = &pibt->holder[cell + (uint32_t)pibt->offsets[move]];
        const uint32_t pushed = *holder - 1;
        *holder = (number + 1) | SETTLED;
        if (pushed == NO_AGENT)
            break;
        *waiting++ = mover;
        mover = pushed_mover(pibt, pushed, number, move);
    }
    if (RARELY(partner != NO_AGENT))
        pull(*pibt, first, partner);
}

/* Without goals there are no paths for the swap rule to look along, but an agent that faces this
 * one from a dead end can go first. Returns whichever does. */
INLINE uint32_t first_to_go(const struct pibt *pibt, uint32_t number)
{
    const struct agent *agent = &pibt->agents[number];
    if (pibt->has_goals || !(agent->best & pibt->dead_ends[agent->cell]))
        return number;
    const int move = zeros_below(agent->best);
    const uint32_t other = unsettled_at(pibt->crowd, agent->cell + (uint32_t)pibt->offsets[move]);
    return other != NO_AGENT && pibt->agents[other].best >> opposite_direction(move) & 1 ? other
                                                                                         : number;
}

INLINE void prefetch_ahead(const struct pibt *pibt, const uint32_t *order)
{
    const uint32_t cell = pibt->agents[order[AGENTS_AHEAD]].cell;
    PREFETCH(&pibt->agents[order[2 * AGENTS_AHEAD]]);
    if (cell == NO_CELL)
        return;
    PREFETCH(pibt->dead_ends + cell);
    for (ptrdiff_t row = -1; row <= 1; row++)
        PREFETCH(pibt->holder + cell + row * pibt->stride);
}

INLINE void settle_in_order(const hm_crowd *crowd, int directions, uint32_t key,
                            const uint32_t *order, uint32_t count)
{
    const hm_grid *grid = crowd->grid;
    const struct pibt pibt = {crowd,       crowd->agents,    crowd->chain, crowd->holder,
                              grid->moves, crowd->dead_ends, grid->stride, grid->offsets,
                              directions,  has_goals(crowd), key};
    for (uint32_t i = 0; i < count; i++) {
        if (count - i > 2 * AGENTS_AHEAD)
            prefetch_ahead(&pibt, order + i);
        const struct agent *agent = &pibt.agents[order[i]];
        if ((agent->best | agent->is_roaming) && pibt.holder[agent->cell] == order[i] + 1)
            settle(&pibt, first_to_go(&pibt, order[i]));
    }
}

static NOINLINE void settle_all(const hm_crowd *crowd, uint32_t key, const uint32_t *order,
                                uint32_t count)
{
    /* A constant count of directions unrolls their loops. */
    if (crowd->grid->directions == 4)
        settle_in_order(crowd, 4, key, order, count);
    else
        settle_in_order(crowd, 8, key, order, count);
}

/* Sends to the back of the queue those that ended the last tick with no way to go. Lists in `spare`
 * those that go first, and returns how many. */
static uint32_t requeue(hm_crowd *crowd)
{
    const hm_crowd local = *crowd;
    uint32_t *resting = local.arrived; /* which is free until the tick ends */
    uint32_t kept = 0, sent_back = 0, leading = 0;
    for (uint32_t i = 0; i < local.count; i++) {
        const uint32_t agent = local.queue[i], urgency = local.urgency[agent];
        local.queue[kept] = local.spare[leading] = resting[sent_back] = agent;
        leading += (urgency == PASSING) | ((urgency == GOING) & (kept == 0));
        kept += urgency != RESTING;
        sent_back += urgency == RESTING;
    }
    memcpy(local.queue + kept, resting, sent_back * sizeof *local.queue);
    return leading;
}

/* One that is on its goal does not start. Nor do those that share one, who cannot all be on it. */
static void start_or_stop_roaming(hm_crowd *crowd)
{
    const uint64_t phase = crowd->tick % PERIOD_TICKS;
    const uint64_t length = (uint64_t)ROAMING_TICKS << (crowd->tick / PERIOD_TICKS % 4);
    for (uint32_t i = 0; (phase == 0 || phase == length) && i < crowd->count; i++) {
        struct agent *agent = &crowd->agents[i];
        agent->is_roaming =
            phase == 0 && agent->setbacks == MOST_SETBACKS && agent->progress == UNDER_WAY &&
            crowd->seekers[cell_at(crowd->grid, crowd->goal_x[i], crowd->goal_y[i])] == 1;
        agent->setbacks = 0;
    }
}

void hm_pibt(hm_crowd *crowd, uint32_t key)
{
    if (crowd->options.policy == HM_POLICY_SEEK)
        start_or_stop_roaming(crowd);
    if (has_goals(crowd))
        settle_all(crowd, key, crowd->spare, requeue(crowd));
    else if (crowd->tick % TURN_TICKS == 0)
        for (uint32_t i = 0; i < crowd->count; i++)
            crowd->queue[i] = crowd->tick / TURN_TICKS % 2 ? crowd->count - 1 - i : i;
    settle_all(crowd, key, crowd->queue, crowd->count);
    struct agent *first = &crowd->agents[crowd->queue[0]];
    if (first->best && first->move == HM_NO_DIRECTION)
        note_setback(first);
}
