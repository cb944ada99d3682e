/* What a game keeps whichever engine it uses: a byte map, the agents, the targets that they chase
 * and the frame's craters. */
#pragma once

#include "model/input_cache.h"
#include "support/random.h"
#include "workloads/crowds/director.h"
#include "workloads/frames/scene.h"

struct level {
    const struct scene *scene;
    const struct map *original;
    struct map map;        /* the original, with its own pixels if craters change them */
    struct cell_map cells; /* of `map` */
    struct batch starts, crowd;
    uint8_t *held; /* for exclusive agents, a byte a cell: 1 where one stands, while some restart */
    struct batch circles; /* each agent's circle, and whether it hits a wall */

    struct batch before; /* in an audited scene, the crowd as it was before this frame's step */
    struct director director; /* has the goals and the targets */
    bool paths_lag;           /* a target has moved since the engine last followed it */

    hm_edit *craters; /* this frame's */
    double dug;       /* the area of the craters since the walls last came back */
    struct random random;
};

/* The scene is sized; it and the cache must outlive the level. Close it even if this fails. */
bool level_open(struct level *level, const struct scene *scene, struct input_cache *cache,
                struct error *error);
void level_close(struct level *level);

/* Does what comes before a frame: agents that have arrived, or whose lifetime is over, start on a
 * new trip, targets run on, and craters are dug in the byte map. */
void level_advance(struct level *level, uint64_t frame);

/* How many agents that seek are on their goals. */
size_t level_count_arrivals(const struct level *level);

/* Puts each circle in the middle of its agent's cell. */
void level_centre_circles(struct level *level);

/* Whether craters have taken so much of the map that it is no longer the map under test. */
bool level_is_worn(const struct level *level);

/* Puts the walls back; any agent or target that they bury starts again. Returns that edit. */
hm_edit level_restore(struct level *level);
