/* One crowd on one engine, played frame by frame. */
#pragma once

#include "workloads/crowds/director.h"
#include "workloads/frames.h"

/* The trial's `own`. */
struct game {
    struct scene scene;

    /* What it keeps whichever engine it uses. */
    const struct map *original;
    struct map map;           /* the original, with its own pixels if craters change them */
    struct board board;       /* of `map`. Its cells are held only while some agents start again */
    struct director director; /* has the agents, their goals and the targets */
    struct batch before;      /* in a soak, the crowd as it was before this frame's step */
    hm_edit *craters;         /* this frame's */
    double dug;               /* the area of the craters since the walls last came back */
    struct random random;
    struct arena upkeep; /* has those arrays */

    /* For the stages that ask queries. Those on one engine share a map where it can, as in a game.
     * The craters' only holds the map, if no other does. The step's guides the bodies of
     * `move` too. */
    struct session sessions[STAGE_COUNT];
    struct batch circles;             /* each agent's circle, and whether it hits a wall */
    struct batch distances, contacts; /* both borrow the circles' inputs */
    struct batch moves;   /* borrows their radii, and its answers go straight to their centres */
    struct arena columns; /* has their columns, but for the list of contacts */

    uint64_t frames;             /* played so far */
    double seconds[STAGE_COUNT]; /* of the last one; NaN for a stage that it did not play */
    double arrivals;             /* of a crowd that roams, in all of them */

    struct audit {
        struct random random;
        struct stress_soak tally;
        double first_heap, first_buffers; /* bytes; the first is NaN if malloc does not say */
    } audit;
};

/* As in struct workload. */
void game_close(struct trial *trial);

/* Comes before each game_play. If craters have worn the map, it puts the walls back. */
bool game_renew(struct game *game, struct error *error);

/* Plays a frame and times its stages. Neither it nor the program's own engines allocate. */
bool game_play(struct game *game, struct error *error);

/* Follows each game_play. If there were more contacts than their list could hold, it makes more
 * room, and plays and times that stage again. */
bool game_settle(struct game *game, struct error *error);

/* The bytes that the engines, the crowd and the answers hold. */
size_t game_memory(const struct game *game);

/* ---- level.c: the map, the agents and the craters ---- */

/* Also makes the step's session, whose job has the crowd's rules, but does not prepare it. */
bool level_open(struct game *game, struct input_cache *cache, struct error *error);

/* Does what comes before a frame: agents that have arrived, or whose lifetime is over, start on a
 * new trip, targets run on, and craters are dug in the byte map. Says whether the paths are due. */
bool level_advance(struct game *game);

/* Puts each circle in the middle of its agent's cell. */
void level_centre_circles(struct game *game);

/* Whether craters have taken so much of the map that it is no longer the map under test. */
bool level_is_worn(const struct game *game);

/* Puts the walls back; any agent or target that they bury starts again. Returns that edit. */
hm_edit level_restore(struct game *game);

/* ---- bodies.c: in the stage `move`, the circles are bodies that follow the flow ---- */

void bodies_create(struct game *game);

/* Has the agents take a `tick` from their bodies' cells. Then aims each body at the middle of its
 * agent's new cell, and away from those that it overlaps. */
bool bodies_steer(struct game *game, const struct call *tick, struct error *error);

/* ---- audit.c: the checks that a soak makes between frames ---- */

void audit_start(struct game *game);
