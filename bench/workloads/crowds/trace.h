/* Another program's trace: each agent's cell, and perhaps its goal, at each tick. */
#pragma once

#include "workloads/crowds/judge.h"

struct trace {
    size_t agents;
    uint32_t ticks;                   /* after the first */
    int32_t first_tick, *numbers;     /* as the file numbers them */
    int32_t *x, *y, *goal_x, *goal_y; /* tick by tick. The goals are NULL if it has none */
};

/* The trace that is the case's input, which the cache keeps. NULL on failure. */
const struct trace *trace_of(const struct bench_case *work, struct input_cache *cache,
                             struct error *error);

static inline struct snapshot trace_at(const struct trace *trace, uint32_t tick)
{
    size_t at = tick * trace->agents;
    return (struct snapshot){trace->x + at, trace->y + at,
                             trace->goal_x ? trace->goal_x + at : NULL,
                             .goal_y = trace->goal_x ? trace->goal_y + at : NULL};
}
