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
    struct batch moves;              /* see bodies_create() */
    uint64_t frames;                 /* played so far */
    double seconds[STAGE_COUNT];     /* of the last one; NaN for a stage that it did not play */
    uint64_t arrivals, all_arrivals; /* of a crowd that roams: in the last frame, and in all */
};

/* Sets up a crowd of `agents`, and plays a first frame, in which buffers are sized and pages are
 * touched. The cache must outlive the game. Close it even if this fails. */
bool game_open(struct game *game, const struct scene *scene, int agents, struct input_cache *cache,
               struct error *error);
void game_close(struct game *game);

/* Comes before each game_play. If craters have worn the map, it puts the walls back. */
bool game_renew(struct game *game, struct error *error);

/* Plays a frame and times its stages. Neither it nor the program's own engines allocate. */
bool game_play(struct game *game, struct error *error);

/* Follows each game_play. If there were more contacts than their list could hold, it makes more
 * room, and plays and times that stage again. */
bool game_settle(struct game *game, struct error *error);

/* The bytes that the engines, the crowd and the answers hold. */
size_t game_memory(const struct game *game);

/* ---- The stage `move`: the level's circles as continuous bodies that follow the flow ---- */

/* Makes the rows of `move`. Their radii are the circles' own, and the answers go straight to the
 * circles' centres. The caller frees the first input column, which starts the one block that it
 * allocates. */
bool bodies_create(struct batch *moves, const struct level *level, struct error *error);

/* The bytes that it holds for each body. */
#define BODY_BYTES (6 * sizeof(float))

/* Sets each agent's cell and heading from where its body is, and aims the body at the middle of the
 * next cell on its way, and away from those that it overlaps. `guide` is a session of agents on the
 * library or on classic, and `tick` is this frame's call of it. */
bool bodies_steer(struct batch *moves, struct level *level, struct session *guide,
                  const struct call *tick, const struct batch *contacts, struct error *error);

/* ---- The checks that a soak makes between frames ---- */

struct audit {
    const struct game *game;
    struct random random;
    struct audit_tally tally;
    double first_heap, first_buffers; /* bytes; the heap's are NaN if the allocator does not say */
};

/* The game must outlive the audit, which holds nothing. */
struct audit audit_start(const struct game *game);

/* As frames_audit(). */
bool audit_frame(struct audit *audit, struct error *fault);
