/* The checks that a soak makes between frames. */
#pragma once

#include "workloads/frames/game.h"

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
