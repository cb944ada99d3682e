/* Holds one batch of answers against the exact ones for the same rows. */
#pragma once

#include "engines/terrain.h"
#include "model/batch.h"
#include "workloads/queries/queries.h"

struct scoring {
    const hm_job *job; /* that the answers are for */
    const struct terrain *terrain;
    double error_limit, depth_limit; /* pixels; see struct excess */
    bool no_direction;               /* the last two answers are left out; score_rows() sets it */
};

/* What a score's percentiles do not tell. */
struct excess {
    double errors, depths; /* how many answers are over those limits */
    double unanswered;     /* how many still hold batch_poison()'s value */
};

/* Scores the `got->count` rows of `got`. `exact` may have more. */
bool score_rows(const struct scoring *scoring, const struct batch *got, const struct batch *exact,
                struct score *score, struct excess *excess, struct error *error);

/* Whether an answer would do for the exact method, in every column, by the rounding rule. `rows`
 * has the inputs. */
bool answer_is_right(const struct scoring *scoring, const struct batch *rows,
                     const struct batch *got, const struct batch *exact, size_t place);

/* Whether a distance along one line lies beyond the first wall. The kind has `tunnels`. */
bool answer_tunnels(const struct scoring *scoring, const struct batch *got,
                    const struct batch *exact, size_t place);

/* An engine of the user's may look further than the reach. What it finds there becomes the answer
 * for nothing found. */
void cap_at_reach(struct batch *got, const hm_job *job);

/* Whether the kind's answers end with a normal or a gradient, which the engine gave for no row. */
bool lacks_direction(const struct batch *got);

/* For the method points: the one point of the footprint that would catch the most of the misses. */
void find_added_point(const struct scoring *scoring, const struct batch *got,
                      const struct batch *exact, struct score *score);
