/* One crowd on one engine, played frame by frame. */
#pragma once

#include "engines/session.h"
#include "workloads/frames/level.h"

/* It must not move while it is open. */
struct game {
    struct scene scene;
    struct level level;
    /* For the stages that ask queries. Those on one engine share a map where it can, as in a game.
     * The craters' only holds the map, if no other does. The step's holds the flow for `move` too.
     */
    struct session sessions[STAGE_COUNT];
    /* Both borrow their inputs from the level's circles. */
    struct batch distances, contacts;
    struct batch moves;          /* see bodies.h */
    uint64_t frames;             /* played so far */
    double seconds[STAGE_COUNT]; /* of the last one; 0 for a stage that is off */
};

/* Sets up a crowd of `agents`, and plays a first frame, in which buffers are sized and pages are
 * touched. The cache must outlive the game. Close it even if this fails. */
bool game_open(struct game *game, const struct scene *scene, int agents, struct input_cache *cache,
               struct error *error);
void game_close(struct game *game);

/* Comes before each game_play. If craters have worn the map away, it starts the level again. */
bool game_renew(struct game *game, struct error *error);

/* Plays a frame and times its stages. Neither it nor the program's own engines allocate. */
bool game_play(struct game *game, struct error *error);

/* Follows each game_play. If there were more contacts than their list could hold, it makes more
 * room, and plays and times that stage again. */
bool game_settle(struct game *game, struct error *error);

/* The bytes that the engines, the crowd and the answers hold. */
size_t game_memory(const struct game *game);
