/* What the workload's own files need of a scene. */
#pragma once

#include "workloads/frames.h"

/* `crowd` is a settled case of agents. `walls` and `distance` give those stages' methods and
 * questions, and `walls` the radii and coverage. The flow stage follows from the policy. */
struct scene scene_make(const struct bench_case *crowd, const struct bench_case *walls,
                        const struct bench_case *distance, unsigned stages);

static inline bool scene_has(const struct scene *scene, enum stage stage)
{
    return scene->stages >> stage & 1;
}

static inline bool scene_moves(const struct scene *scene)
{
    return scene_has(scene, STAGE_STEP) || scene_has(scene, STAGE_MOVE);
}

/* The case of a stage. The flow's is the crowd's, and the craters' is that of the walls. */
const struct bench_case *scene_case(const struct scene *scene, enum stage stage);

/* The scene for one crowd, on a map of the side that keeps the coverage if it grows. */
struct scene scene_sized(const struct scene *scene, int agents);
