/* Follows a crowd from tick to tick, and works out its figures. Live runs, traces and `verify` all
 * go through it. */
#pragma once

#include "workloads/crowds/director.h"

#define STALL_TICKS 100

/* The first move that is illegal or breaks the job's conflict rule, and how many there were. */
struct breach {
    uint64_t count;
    size_t agent;
    uint32_t tick;
    struct place from, to;
    const char *what; /* a static phrase that follows "goes from A to B," */
};

struct judge {
    struct arena arena;
    const struct board *board;
    const hm_job *job; /* has the conflict rule and the targets */
    size_t count;
    uint32_t ticks, tick; /* how many it will be shown, and the one that it saw last */
    bool has_goals;

    struct breach breach;
    uint64_t collisions;      /* breaches of the rule of `yield` */
    uint64_t arrivals, stays; /* a stay is a tick in which an agent short of its goal stood */
    uint32_t *visits;         /* for each cell: the stays on it, or with no goals, all visits */

    /* From judge_finish. */
    uint64_t journey_ticks, journey_steps; /* of the arrivals, and of their shortest paths */
    size_t stalled, unreachable;

    struct traveller {
        struct place at, goal;
        int32_t origin; /* the cell where its journey began */
        uint32_t since; /* and the tick */
        bool has_arrived, is_stalled;
    } * travellers;

    /* The judge's own. */
    uint16_t *marks; /* for each cell in this tick: bits for the moves out of it, and HELD */
    int32_t *marked;
    uint8_t *trail; /* each agent's move in each tick */
    struct ITEMS_OF(struct journey) journeys;
};

/* Without `has_goals`, it holds the moves to the rules and counts visits. Close the judge even if
 * this fails. */
bool judge_open(struct judge *judge, const struct board *board, const hm_job *job, size_t count,
                uint32_t ticks, bool has_goals, struct error *error);
void judge_close(struct judge *judge);

/* Takes the crowd as the moves of a tick left it, for each tick from 0 on. */
void judge_moves(struct judge *judge, const struct batch *crowd);

/* With goals, follows each judge_moves once the director has dealt with the arrivals. An agent that
 * then has another goal or cell begins a new journey. */
void judge_new_journeys(struct judge *judge, const struct director *director);

/* Finds the shortest paths that the last figures need. The targets count where they are by now. */
bool judge_finish(struct judge *judge, struct error *error);
