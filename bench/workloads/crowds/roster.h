/* A user's own agents: their starts, and perhaps their goals, from CSV or a Moving AI scenario. For
 * a recorded case it is a trace, which has them at each later tick too. */
#pragma once

#include "model/user_rows.h"
#include "workloads/crowds/starts.h"

struct roster {
    struct roster_row {
        struct place at, goal;
        int32_t tick, agent; /* as a trace numbers them */
        uint32_t line;       /* of a trace */
    } * items;               /* tick by tick, each with the same agents in the same order */
    size_t count, agents;
    bool has_goals;    /* the file gives them, and is a trace or of agents that seek */
    size_t goal_count; /* of different goals; 0 for a trace */
};

/* The agents of the case's input, which the cache keeps; none if it has no input. NULL on failure.
 */
const struct roster *roster_of(const struct bench_case *work, struct input_cache *cache,
                               struct error *error);

/* Whether the case's agents seek, and draw other goals when they arrive. */
bool roster_renews(const struct roster *roster, const struct bench_case *work);

/* The columns of a trace. Starts have the last four. */
extern const char *const trace_columns[6];

/* Fills a roster, of which `has_goals` is set, from the rows of a trace. */
bool trace_read(struct roster *trace, const struct cell_map *cells, struct rows *rows,
                struct error *error);
