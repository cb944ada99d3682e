/* What a game keeps whichever engine it uses: a byte map, the agents, the targets that they chase
 * and the frame's craters. */
#pragma once

#include "model/input_cache.h"
#include "support/random.h"
#include "workloads/crowds/starts.h"
#include "workloads/frames/scene.h"

struct pixel {
    int32_t x, y;
};

struct level {
    const struct scene *scene;
    const struct map *original;
    struct map map;        /* the original, with its own pixels if craters change them */
    struct cell_map cells; /* of `map` */
    struct batch starts, crowd;
    uint8_t *held; /* for exclusive agents, a byte a cell: 1 where one stands, while some restart */
    struct batch circles; /* each agent's circle, and whether it hits a wall */

    struct targets targets;
    struct runner {
        struct pixel start;
        int heading;
    } * runners; /* one for each target */

    hm_edit *craters; /* this frame's */
    double dug;       /* the area of the craters since the last restart */
    struct random random;
};

/* The scene is sized; it and the cache must outlive the level. Close it even if this fails. */
bool level_open(struct level *level, const struct scene *scene, struct input_cache *cache,
                struct error *error);
void level_close(struct level *level);

/* Moves each target by a cell and digs this frame's craters in the byte map. An agent that has
 * caught a target, or whose lifetime is over, starts again. */
void level_advance(struct level *level, uint64_t frame);

/* Puts each circle in the middle of its agent's cell. */
void level_centre_circles(struct level *level);

/* Whether craters have taken so much of the map that it is no longer the map under test. */
bool level_is_worn(const struct level *level);

/* Puts the walls back; any agent or target that they bury starts again. Returns that edit. */
hm_edit level_restore(struct level *level);
