/* What `stress` measured. Texts are interned. A figure that was not measured is NaN. */
#pragma once

#include "workloads/frames.h"

/* Milliseconds. */
struct frame_times {
    double p50, p99, worst;
};

/* The frames of one crowd size. */
struct stress_size {
    double agents, frames;
    double map_width, map_height;
    struct frame_times frame;
    /* Both are in the order of the workload's metrics, of which the stages' times come first. */
    struct frame_times stages[STAGE_COUNT];
    double figures[FRAME_METRIC_COUNT];
};

/* One scene on one engine. */
struct stress_series {
    const char *scene;   /* a stable name, the same for every engine that plays it */
    const char *title;   /* the scene in words */
    const char *backend; /* "classic" or the library's backend */
    double threads;
    size_t run; /* in the results' runs */
    double budget_ms;
    bool map_grows, interrupted;
    const char *limit; /* why a larger crowd could not be measured, or NULL */
    struct ITEMS_OF(struct stress_size) sizes; /* by rising `agents` */
    struct stress_soak soak;
};

/* Starts as zeros. The series of one scene and run lie side by side. */
struct stress_results ITEMS_OF(struct stress_series);

struct stress_groups ITEMS_OF(struct stress_results);

/* A scratch list of the series that share a scene and a run. They point into `stress`. */
struct stress_groups stress_groups(const struct stress_results *stress);

/* The largest crowd whose p99 is within the budget; NULL if there is none. */
const struct stress_size *stress_largest_fit(const struct stress_series *series);

/* "avx2", "classic on 2 threads". */
const char *stress_engine(const struct stress_series *series);

/* The largest crowd that fits, as a phrase: "52,000 agents", "at least 1,000 agents". */
const char *stress_verdict(const struct stress_series *series);
