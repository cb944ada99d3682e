/* Another program's trace: each agent's cell, and perhaps its goal, at each tick. */
#pragma once

#include "workloads/crowds/starts.h"

struct trace {
    struct trace_row {
        int32_t tick, agent; /* as the file numbers them */
        struct place at, goal;
        uint32_t line;
    } * items; /* tick by tick, each with the same agents in the same order */
    size_t count, agents;
    bool has_goals;
};

/* The trace that is the case's input, which the cache keeps. NULL on failure. */
const struct trace *trace_of(const struct bench_case *work, struct input_cache *cache,
                             struct error *error);
