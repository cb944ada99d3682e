/* A scene: what happens in a frame, and on which engine, at any size of crowd. */
#pragma once

#include "results/stress.h"
#include "run/case.h"

struct scene {
    /* Settled cases of agents, move, circle, distance and contacts, on one map. Each is there even
     * if its stage is off. The library has those that a plug-in does not do. The agents' radii are
     * those of `walls`. */
    struct bench_case crowd, move, walls, distance, contacts;
    unsigned stages; /* a bit for each enum stage */
    bool indexed;    /* whether the library builds its index */
    double coverage; /* the percentage of a growing map's area that the circles add up to */
    bool sorted;     /* whether agents are numbered by where they start, not as they were placed */
    int craters;     /* in each frame */
    double crater_radius;
    double speed; /* of a body that moves, in pixels a frame */
};

/* `crowd` is a settled case of agents. `walls` and `distance` give those stages' methods and
 * questions, and `walls` the radii and coverage. The flow stage follows from the policy. */
struct scene scene_make(const struct bench_case *crowd, const struct bench_case *walls,
                        const struct bench_case *distance, unsigned stages);

static inline bool scene_has(const struct scene *scene, enum stage stage)
{
    return scene->stages >> stage & 1;
}

/* The case of a stage. The flow's is the crowd's, and the craters' is that of the walls. */
const struct bench_case *scene_case(const struct scene *scene, enum stage stage);

/* A stable name made of all that sets the work but the engine; and the same in words. Interned. */
const char *scene_name(const struct scene *scene);
const char *scene_title(const struct scene *scene);

/* "classic", the library's backend, a plug-in's name, or "NAME+BACKEND" where the library plays the
 * stages that a plug-in does not. Interned. */
const char *scene_backend(const struct scene *scene);

/* Whether the map is a built-in one that nothing ties to a size. */
bool scene_map_grows(const struct scene *scene);

/* The scene for one crowd, on a map of the side that keeps the coverage if it grows. */
struct scene scene_sized(const struct scene *scene, int agents);

/* The largest crowd that the limits on agents and on a growing map allow. */
int scene_most_agents(const struct scene *scene);
