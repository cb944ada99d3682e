/* The checks that a soak makes between frames. */
#pragma once

#include "run/stress/game.h"

struct audit {
    const struct game *game;
    struct random random;
    double checks, answers;
    double first_heap, first_buffers; /* bytes; the heap's are NaN if the allocator does not say */
    double heap_growth;
};

/* The game must outlive the audit, which holds nothing. */
struct audit audit_start(const struct game *game);

/* Checks the frame that has just settled: that no agent is in a wall, that a sample of the answers
 * agree with classic's, and that the heap has grown only by the room that more contacts took.
 * False, with the fault as the message, if a check fails. */
bool audit_frame(struct audit *audit, struct error *fault);
