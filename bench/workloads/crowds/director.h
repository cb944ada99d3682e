/* What happens to a crowd between its ticks, whichever engine moves it: agents that arrive draw new
 * goals, targets run on, and chasers that catch one start again. */
#pragma once

#include "support/random.h"
#include "workloads/crowds/starts.h"

struct director_rules {
    uint64_t seed;
    bool exclusive; /* no two agents may be put on one cell */

    bool seeks;
    bool renews;                     /* an agent that arrives draws another goal */
    size_t teams;                    /* goals are drawn from only so many places; 0 for anywhere */
    const struct place *first_goals; /* for each agent; or NULL to draw them */

    bool targets_run;
};

/* What it is opened with must outlive it. */
struct director {
    struct director_rules rules;
    const struct layout *layout;
    const struct batch *starts;
    struct random random;

    int32_t *goal_x, *goal_y; /* for each agent that seeks; else NULL */
    struct place *places;     /* `teams` of them */

    struct targets targets; /* where they are by now */
    struct runner {
        struct place start;
        int heading;
    } * runners;
};

/* The rules of a case, with the goals of its input file. */
bool director_rules_of(const struct bench_case *work, struct input_cache *cache,
                       struct director_rules *rules, struct error *error);

/* `layout` may be NULL if nobody seeks and no target runs. It copies the job's targets. Close the
 * director even if this fails. */
bool director_open(struct director *director, struct director_rules rules,
                   const struct layout *layout, const struct batch *starts, const hm_job *job,
                   struct error *error);
void director_close(struct director *director);

/* Puts the crowd, its goals and the targets as they are at tick 0. */
void director_start(struct director *director, struct batch *crowd);

/* Comes before the crowd's step number `tick`, counted from 1. A target that runs moves a cell on
 * every second one. Returns whether they did. */
bool director_move_targets(struct director *director, hm_picture cells, uint64_t tick);

/* Comes after each step, and deals with the agents that have arrived. */
void director_handle_arrivals(struct director *director, struct batch *crowd);

/* Puts a chaser on one of the crowd's starts, drawn from those in its area that it may stand on. It
 * stays if none is found. */
void director_restart_agent(struct director *director, struct batch *crowd, size_t agent);

/* The most different goals that the crowd can have at once. */
size_t director_most_goals(const struct director_rules *rules, const struct layout *layout,
                           size_t agents);
