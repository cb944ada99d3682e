/* One crowd on one engine, played frame by frame. */
#ifndef RUN_STRESS_GAME_H
#define RUN_STRESS_GAME_H

#include "run/stress/rig.h"

/* It must not move while it is open. */
struct game {
    struct scene scene;
    struct level level;
    struct rig rig;
    /* Both borrow their inputs from the level's circles. */
    struct batch distances, contacts;
    uint64_t frames;             /* played so far */
    uint64_t pairs;              /* found in the last one */
    double seconds[STAGE_COUNT]; /* of the last one; 0 for a stage that is off */
};

/* Sets up a crowd of `agents`, and plays a first frame, in which buffers are sized and pages are
 * touched. The cache must outlive the game. Close it even if this fails. */
bool game_open(struct game *game, const struct scene *scene, int agents, struct input_cache *cache,
               struct error *error);
void game_close(struct game *game);

/* Plays a frame and times its stages. It allocates nothing. */
bool game_play(struct game *game, struct error *error);

/* Follows each game_play. If there were more contacts than their list could hold, it makes more
 * room, and plays and times that stage again. */
bool game_settle(struct game *game, struct error *error);

/* The bytes that the rig, the crowd and the answers hold. */
size_t game_memory(const struct game *game);

#endif
