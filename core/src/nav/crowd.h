/* The layout of a crowd. crowd.c keeps its agents, goals.c their goals, paths.c the ways to those
 * and tolls.c the tolls on the ways. tick.c moves the agents, by pibt.c and swap.c if they yield.
 */
#ifndef HM_CROWD_H
#define HM_CROWD_H

#include "bits.h"
#include "detours.h"
#include "flow.h"
#include "mask.h"
#include "memory.h"
#include "search.h"

#define NO_CELL UINT32_MAX
#define NO_AGENT UINT32_MAX
#define NO_GOAL UINT32_MAX

/* Where an agent stands with its goal, or the targets. */
enum progress { UNCHECKED, IDLE, CUT_OFF, UNDER_WAY, ON_GOAL };

/* An agent is PASSING if a best move has just brought it to a NARROW cell. */
enum urgency { RESTING, GOING, PASSING };

struct agent {
    uint32_t cell; /* NO_CELL while it is away */
    uint32_t goal; /* its place in `goals`, or NO_GOAL */
    /* Its moves as bits: the best, and those that are still better than staying. */
    uint8_t best, good;
    uint8_t move;     /* the hm_direction of its move in this tick */
    uint8_t progress; /* an enum progress */
    uint8_t setbacks; /* in this period of pibt.c, */
    bool is_roaming;  /* and whether those of the last were too many */
    bool has_arrived;
    bool is_listed; /* set only while a caller's list is checked */
};

struct goal {
    int32_t x, y;
    /* Otherwise its table serves one agent at most, and only the cells that it is likely to need.
     */
    bool is_whole;
    bool is_filled;
    struct anchor anchor; /* of a table of detours */
    int32_t margin;       /* how many levels past its one agent's are in that table */
};

/* What the tables of the goals hold. */
enum table_kind { NO_TABLES, DETOUR_BITS, MOVE_BYTES };

/* The tables, and the room to search for them, in a block of their own, since a grid that gains
 * cell costs needs another kind. */
struct paths {
    void *block;
    size_t memory;
    enum table_kind kind;
    uint64_t *tables;
    size_t table_words;
    struct flood flood;
    struct path_search search;
};

/* An agent that is looking for a cell in pibt.c. */
struct mover {
    uint32_t agent;
    uint32_t choices; /* its moves as bits, with a byte for each rank, the best lowest */
    uint32_t onward;  /* the move that would keep it in its pusher's way */
};

/* With YIELD, a cell is NARROW if two agents might be unable to pass there. */
enum cell_kind { OPEN, NARROW, WALL };

/* In `holder`, during a tick with YIELD: the agent ends the tick there. */
#define SETTLED 0x80000000u

struct hm_crowd {
    const hm_grid *grid;
    hm_crowd_options options;
    uint64_t generation, version; /* of the grid, when the crowd last saw it */
    size_t memory;
    uint32_t count; /* of agents; options.goals is that of `goals` */
    uint64_t tick;
    size_t arrivals, unreachable;

    /* By agent. */
    struct agent *agents;
    int32_t *x, *y, *goal_x, *goal_y;
    uint8_t *moved;
    uint8_t *heading; /* as for hm_agents_step */
    uint8_t *urgency; /* an enum urgency, from the last tick */
    uint32_t *arrived;
    uint32_t *queue, *spare; /* the agents by priority, and room for as many numbers */
    struct mover *chain;

    /* By cell. */
    uint32_t *holder;   /* 1 + the agent there, or 0; or with PASS, how many are there */
    uint8_t *ground;    /* an enum cell_kind */
    uint8_t *dead_ends; /* for YIELD: the moves that lead into a corridor with no way out */
    uint8_t *exclusive; /* for WAIT without goals, as for hm_agents_step */
    uint32_t *area;     /* for SEEK: the same for cells that are connected */
    uint32_t *seekers;  /* for SEEK: how many have their goal there */
    uint32_t *goal_at;  /* for SEEK: its place in `goals`, or NO_GOAL */
    uint16_t *traffic;  /* the recent moves in each direction, and then the recent stays */

    struct goal *goals;
    uint32_t *unused_goals, unused_count;
    struct paths paths;

    /* For CHASE. With tolls it has one goal in place of a flow. */
    hm_flow *flow;
    int32_t *target_x, *target_y;
    size_t targets;
};

static inline bool has_goals(const hm_crowd *crowd)
{
    return crowd->options.policy == HM_POLICY_SEEK || crowd->options.policy == HM_POLICY_CHASE;
}

static inline void leave_cell(hm_crowd *crowd, uint32_t cell)
{
    if (cell != NO_CELL)
        crowd->holder[cell] =
            crowd->options.conflicts == HM_CONFLICTS_PASS ? crowd->holder[cell] - 1 : 0;
}

static inline void enter_cell(hm_crowd *crowd, uint32_t cell, uint32_t agent)
{
    if (cell != NO_CELL)
        crowd->holder[cell] += crowd->options.conflicts == HM_CONFLICTS_PASS ? 1 : agent + 1;
}

/* The agent on a cell, if it has yet to settle, or NO_AGENT. */
static inline uint32_t unsettled_at(const hm_crowd *crowd, uint32_t cell)
{
    return crowd->holder[cell] & SETTLED ? NO_AGENT : crowd->holder[cell] - 1;
}

static inline uint32_t listed_agent(const uint32_t *agent, size_t i)
{
    return agent ? agent[i] : (uint32_t)i;
}

static inline bool crowd_is_stale(const hm_crowd *crowd)
{
    return crowd->generation != crowd->grid->mask->generation ||
           crowd->version != crowd->grid->version;
}

/* crowd.c: whether a caller's list has only agents of the crowd, and none twice. */
bool hm_crowd_list_is_valid(hm_crowd *crowd, size_t count, const uint32_t *agent);

/* goals.c */
void hm_goals_reset(hm_crowd *crowd);
void hm_goals_drop(hm_crowd *crowd, uint32_t agent);
void hm_goals_find_areas(hm_crowd *crowd);

/* paths.c */
uint64_t hm_paths_bytes(const hm_crowd *crowd);
bool hm_paths_follow_grid(hm_crowd *crowd); /* false if out of memory */
void hm_paths_forget(hm_crowd *crowd);
void hm_paths_follow_traffic(hm_crowd *crowd);
/* These set agents' progress and rank their moves: of those that are UNCHECKED; and of a list of
 * those that have a path, after a tick. */
void hm_paths_check_agents(hm_crowd *crowd);
void hm_paths_follow_agents(hm_crowd *crowd, const uint32_t *agents, uint32_t count);
/* For one that was just placed. A single step keeps the table that it had. */
void hm_paths_follow_jump(hm_crowd *crowd, uint32_t number, uint32_t from);
/* An agent's best moves from a cell that is near it or on its way. */
unsigned hm_paths_best_moves(const hm_crowd *crowd, uint32_t number, int32_t x, int32_t y);

/* tolls.c */
void hm_tolls_set_all(hm_crowd *crowd);
void hm_tolls_count_traffic(hm_crowd *crowd);
void hm_tolls_forget_traffic(hm_crowd *crowd);

/* swap.c */
void hm_swap_follow_grid(hm_crowd *crowd);
/* The agent that this one must let by before it goes in `direction`, or NO_AGENT: either the one
 * ahead, or one that would follow it. `pusher` may be NO_AGENT. */
uint32_t hm_swap_partner(const hm_crowd *crowd, uint32_t agent, int direction, uint32_t pusher);

/* pibt.c: gives each agent its `move`, and each cell its next `holder`. `key` seeds its draws. */
void hm_pibt(hm_crowd *crowd, uint32_t key);

#endif
