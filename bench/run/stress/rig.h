/* A rig: all that one engine needs to play a level's frames. The library's has one mask and one
 * index for every stage, and classic's works on the level's own byte map. */
#ifndef RUN_STRESS_RIG_H
#define RUN_STRESS_RIG_H

#include "run/measure/solver.h"
#include "run/stress/level.h"

struct rig;

struct rig_methods {
    /* Gives `step`, `walls`, `distance` and `contacts` their engines and states, if their stages
     * are on. They come with their cases and jobs. */
    hm_status (*open)(struct rig *rig);
    void (*close)(struct rig *rig);

    /* Digs the level's craters, and repairs what depends on the walls, except the flow. */
    hm_status (*dig)(struct rig *rig);

    /* Points the flow at the level's targets. */
    hm_status (*aim)(struct rig *rig);

    /* Follows a level_restart. */
    hm_status (*restart)(struct rig *rig);

    /* The bytes that it holds, with its form of the map. */
    size_t (*memory)(const struct rig *rig);
};

extern const struct rig_methods library_rig, classic_rig;

/* It must not move while it is open. */
struct rig {
    const struct rig_methods *methods;
    struct level *level;
    struct solver step, walls, distance, contacts;
    void *state;
};

#endif
