/* A user's own agents: their starts, and perhaps their goals, from CSV or a Moving AI scenario. */
#pragma once

#include "model/user_rows.h"
#include "workloads/crowds/starts.h"

struct roster {
    struct trip {
        struct place start, goal;
    } * items;
    size_t count;
    size_t goal_count; /* of different goals; 0 unless the agents seek, and the file gives them */
};

/* The agents of the case's input, which the cache keeps; none if it has no input. NULL on failure.
 */
const struct roster *roster_of(const struct bench_case *work, struct input_cache *cache,
                               struct error *error);

/* Whether the case's agents seek, and draw other goals when they arrive. */
bool roster_renews(const struct roster *roster, const struct bench_case *work);

/* Opens the case's input as CSV. The last two of the `count` columns are goal_x and goal_y, which
 * may both be absent, and are not looked for unless *has_goals. That is left true only if they were
 * found. NULL on failure. */
struct rows *rows_open_with_goals(const struct bench_case *work, const char *const *names,
                                  size_t count, bool *has_goals, struct error *error);
