/* What happens to a crowd between its ticks, whichever engine moves it: agents that arrive draw new
 * goals, targets run on, and chasers that catch one start again. */
#pragma once

#include "workloads/crowds/roster.h"

struct director {
    struct arena arena;

    /* These are set before it is opened. What they point at must outlive it. */
    const hm_job *job;
    struct batch starts, crowd;
    const struct cell_map *cells;   /* with its areas, if anybody seeks or a target runs */
    const struct roster_row *trips; /* each agent's first goal; or NULL to draw them */
    bool renews;                    /* an agent that arrives draws another goal */
    size_t teams;                   /* goals are drawn from only so many places; 0 for anywhere */
    int32_t *target_x, *target_y;   /* the job's, if it has any to move */
    uint32_t replan;                /* as the setting: above 0, they run */

    struct random random;
    int32_t *goal_x, *goal_y; /* for each agent, if they seek or have trips; else NULL */
    struct batch places;      /* of the teams */
    struct runner {
        struct place start;
        int heading;
    } * runners; /* for each target that runs */
};

/* Both put the crowd at tick 0. Free the arena even if they fail. The second sets the first members
 * from a case and its session. */
bool director_open(struct director *director, struct error *error);
bool director_open_case(struct director *director, const struct bench_case *work,
                        const struct session *session, struct input_cache *cache,
                        struct error *error);

/* Puts the crowd, its goals and the targets as they are at tick 0. */
void director_start(struct director *director);

static inline struct place director_goal(const struct director *director, size_t agent)
{
    return (struct place){director->goal_x[agent], director->goal_y[agent]};
}

static inline void director_set_goal(struct director *director, size_t agent, struct place goal)
{
    director->goal_x[agent] = goal.x;
    director->goal_y[agent] = goal.y;
}

/* Comes before the crowd's step number `tick`, counted from 1. A target that runs moves a cell of
 * the board on every second one. Returns whether the paths are due to follow. */
bool director_move_targets(struct director *director, const struct board *board, uint64_t tick);

static inline void director_put_target(struct director *director, size_t target, struct place place)
{
    director->target_x[target] = place.x;
    director->target_y[target] = place.y;
}

/* Comes after each step, and deals with the agents that have arrived. */
void director_handle_arrivals(struct director *director);
