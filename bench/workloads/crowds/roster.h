/* A user's own agents: their starts, and perhaps their goals, from CSV or a Moving AI scenario. */
#pragma once

#include "model/user_rows.h"
#include "workloads/crowds/starts.h"

struct places {
    struct place *items;
    size_t count;
};

struct roster {
    struct places starts, goals; /* only agents that seek have goals, if the file gives them */
};

/* The agents of the case's input, which the cache keeps. NULL on failure. */
const struct roster *roster_of(const struct bench_case *work, struct input_cache *cache,
                               struct error *error);

/* Opens the case's input as CSV. The last two of the `count` columns are goal_x and goal_y, which
 * may both be absent, and are not looked for unless `wanted`. NULL on failure. */
struct rows *rows_open_with_goals(const struct bench_case *work, const char *const *names,
                                  size_t count, bool wanted, struct error *error);

static inline bool rows_have_goals(const struct rows *rows, size_t count)
{
    return rows->header.column_count == count;
}
