/* Follows a crowd from tick to tick, and works out its figures. Live runs, traces and `verify` all
 * go through it. */
#pragma once

#include "workloads/crowds/starts.h"

#define STALL_TICKS 100

/* A crowd at one moment. */
struct snapshot {
    const int32_t *x, *y;
    const int32_t *goal_x, *goal_y; /* NULL unless each agent has a goal of its own */
    struct targets targets;         /* that they all chase; or none */
};

/* The first breach of a rule, and how many there were. */
struct breach {
    uint64_t count;
    size_t agent;
    uint32_t tick;
    struct place from, to;
    const char *what; /* a static phrase that follows "goes from A to B," */
};

struct judge {
    const struct graph *graph;
    size_t count;
    uint32_t ticks, tick; /* how many it will be shown, and the one that it expects next */
    bool has_goals;

    struct breach illegal;    /* jumps, and moves that the walls do not allow */
    struct breach shared;     /* an agent ends on a cell with one of a lower number */
    struct breach crossed;    /* it changes places with one, or crosses it diagonally */
    uint64_t arrivals, stays; /* a stay is a tick in which an agent short of its goal stood */
    uint32_t *visits;         /* for each cell: the stays on it, or with no goals, all visits */

    /* From judge_finish. */
    uint64_t trip_ticks, trip_steps; /* of the arrivals, and of their shortest paths */
    size_t stalled, unreachable;

    struct traveller {
        struct place at, goal;
        int32_t origin; /* the cell where its trip began */
        uint32_t since; /* and the tick */
        bool has_arrived, is_stalled;
    } * travellers;

    /* The judge's own. */
    uint16_t *marks; /* for each cell in this tick: bits for the moves out of it, and HELD */
    int32_t *marked;
    uint8_t *trail; /* each agent's move in each tick */
    struct {
        struct trip *items;
        size_t count;
    } trips;
};

/* Close the judge even if this fails. */
bool judge_open(struct judge *judge, const struct graph *graph, size_t count, uint32_t ticks,
                bool has_goals, struct error *error);
void judge_close(struct judge *judge);

/* Each tick from 0 on is shown twice: as its moves left the crowd, and again once the director has
 * dealt with the arrivals. An agent that then has another goal or cell begins a new trip. */
void judge_moves(struct judge *judge, const struct snapshot *crowd);
void judge_new_trips(struct judge *judge, const struct snapshot *crowd);

/* Finds the shortest paths that the last figures need. The targets count where they are by now. */
bool judge_finish(struct judge *judge, const struct targets *targets, struct error *error);

/* The earliest breach that the conflict rule does not allow, with the count of them all. */
struct breach judge_breaches(const struct judge *judge, hm_conflicts conflicts);
